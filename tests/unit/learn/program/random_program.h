// Random programs for tests/libs/tiny that are valid, end, and have no undefined behaviour but overflow.
#pragma once

#include <random>
#include <utility>

#include "learn/program/tiny.h"

namespace lorimer::program {

class RandomProgram {
 public:
  explicit RandomProgram(uint64_t seed) : random_(seed) {}

  Program make() {
    numbers_ = {"shared", "item"};
    Routine visit = {"visit", visitor_type(), block(1)};
    visit.body.push_back({Kind::kReturn, whole(2)});
    numbers_ = {"shared", "given"};
    Routine work = {"work", function_type("void", {{"given", {"short"}}}), block(2)};
    numbers_ = {"shared"};
    in_run_ = true;
    Program program = running(block(3), {visit, work});
    program.shared = {{"shared", {"unsigned int"}}};
    return program;
  }

 private:
  size_t below(size_t count) { return random_() % count; }

  template <class T>
  T one_of(const std::vector<T>& items) {
    return items[below(items.size())];
  }

  facts::Type number_type() {
    return type(one_of<std::string>(
        {"int", "unsigned int", "long", "size_t", "uint8_t", "signed char", "short", "_Bool"}));
  }

  Expression whole(int depth) {
    switch (below(depth == 0 ? 2 : 13)) {
      case 0:
        return number(one_of<long>({0, 1, -1, 3, 200, -129, 70000, 0x7fffffff, -0x80000000L, 1L << 40}));
      case 1:
        return variable(one_of(numbers_));
      case 2:
      case 3:
      case 4:
        return {Form::kOperator,
                one_of(split("+ - * == != < <= > >= && ||")),
                {whole(depth - 1), whole(depth - 1)}};
      case 5:
        return apply(whole(depth - 1), "/", number(one_of<long>({2, -3, 1L << 33})));
      case 6:
        return {Form::kOperator, "?:", {negation(whole(depth - 1)), whole(depth - 1), whole(depth - 1)}};
      case 7:
        return {Form::kCast, "", {whole(depth - 1)}, 0, number_type()};
      case 8:
        return {below(2) == 0 ? Form::kOneOf : Form::kAnyOf, "", {whole(0), whole(depth - 1), whole(0)}};
      case 9:
        return call(one_of(split("note narrow twice")), {whole(depth - 1)});
      case 10:
        return call("pair_sum", {call("pair_make", {whole(depth - 1), number(2)})});
      case 11: {
        const Expression items = {Form::kArray, "", {whole(0), whole(depth - 1)}, 0, number_type()};
        return {Form::kPointee, "", {apply(items, "+", number(1))}};
      }
      default:
        return boxes_.empty() ? call("fuzz_flag") : field(variable(one_of(boxes_)), "count");
    }
  }

  /// It makes a box, under one of the pointer types that convert, and releases it.
  Statement box_block(int depth) {
    const std::string name = "box" + std::to_string(names_++);
    boxes_.push_back(name);
    const bool could_break = std::exchange(can_break_, false);
    Statements body = {declare(
        name + "_alias", type(one_of<std::string>({"const void *", "char *", "size_t"})), variable(name))};
    append(body, block(depth - 1));
    body.push_back(taking(name, does("box_free", {variable(name + "_alias")})));
    can_break_ = could_break;
    boxes_.pop_back();
    return {
        .kind = Kind::kBlock,
        .body = {declare(name, type("box *"), call("box_new")), making(name, when(variable(name), body))}};
  }

  Statement statement(int depth) {
    switch (below(depth == 0 ? 6 : 11)) {
      case 0: {
        Statement declaration =
            declare("n" + std::to_string(names_++), number_type(), below(4) == 0 ? Expression() : whole(2));
        numbers_.push_back(declaration.variable.value_or(facts::Variable()).name);
        return declaration;
      }
      case 1:
        return {.kind = Kind::kAssign, .value = whole(2), .target = variable(one_of(numbers_))};
      case 2:
        return boxes_.empty() ? optionally("twice", {whole(1)})
                              : optionally("box_add", {variable(one_of(boxes_)), whole(1)});
      case 3:
        if (can_break_) return when(whole(1), {{Kind::kBreak}});
        return optionally("narrow", {whole(1)});
      case 4:
        if (!in_run_) return does("note", {whole(2)});
        if (below(2) == 0) return does("work", {whole(1)});
        return optionally("each", {text("\xff?\?/\"1"), number(3), {Form::kRoutine, "visit"}, null()});
      case 5:
        return does("note", {whole(3)});
      case 6:
        return {Kind::kIf, whole(2), block(depth - 1), block(depth - 1)};
      case 7: {
        const bool could_break = std::exchange(can_break_, true);
        Statement loop = repeat(below(2) == 0 ? number(2) : call("fuzz_choose", {number(4)}), {});
        loop.body = block(depth - 1);
        can_break_ = could_break;
        return loop;
      }
      case 8:
        return choose(
            {{.kind = Kind::kBlock, .body = block(depth - 1)}, optionally("sum", {number(1), number(5)})});
      default:
        return box_block(depth);
    }
  }

  Statements block(int depth) {
    const size_t outer = numbers_.size();
    Statements statements;
    for (size_t count = below(4) + (depth == 3 ? 4 : 0); count > 0; --count)
      statements.push_back(statement(depth));
    numbers_.resize(outer);
    return statements;
  }

  std::mt19937_64 random_;
  Strings numbers_;
  Strings boxes_;
  int names_ = 0;
  bool can_break_ = false;
  bool in_run_ = false;
};

}  // namespace lorimer::program
