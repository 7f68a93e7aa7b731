// The facts of tests/libs/tiny, and short ways to write programs for it.
#pragma once

#include <csetjmp>

#include "learn/facts/facts.h"
#include "learn/program/program.h"

namespace lorimer::program {

/// Of such text as "const char *".
inline facts::Type type(const std::string& text) {
  Strings words = split(text, " *");
  const bool constant = std::erase(words, "const") > 0;
  return {join(words, " "), constant, std::string(std::ranges::count(text, '*'), '*')};
}

inline facts::Type function_type(const std::string& result, std::vector<facts::Variable> parameters) {
  facts::Type function = type(result);
  function.function = true;
  function.parameters = std::move(parameters);
  return function;
}

inline facts::Type visitor_type() {
  return function_type(
      "int", {{"state", type("void *")}, {"item", type("signed char")}, {"weight", type("double")}});
}

inline const facts::Facts& tiny() {
  static const facts::Facts all = [] {
    facts::Facts facts;
    const auto add = [&](const std::string& result, const std::string& name,
                         const std::string& parameters) -> facts::Function& {
      facts::Function function = {.name = name, .result = type(result)};
      for (const std::string& parameter : split(parameters, ","))
        function.parameters.push_back({"", type(parameter)});
      return facts.functions.emplace_back(function);
    };
    add("box *", "box_new", "");
    add("void", "box_free", "box *");
    add("int", "box_open", "box **");
    add("void", "box_fail", "box *");
    add("jmp_buf", "box_escape", "box *").form = facts::Form::kMacro;
    add("int", "box_add", "box *,int").form = facts::Form::kMethod;
    facts.functions.back().member = "add";
    add("pair", "pair_make", "long,float");
    add("long", "pair_sum", "pair");
    add("long", "note", "long");
    add("unsigned char", "narrow", "short");
    add("long", "sum", "int").variadic = true;
    add("int", "each", "const unsigned char *,size_t,visitor,void *");
    add("void", "fill", "char *,size_t");
    add("void", "save", "const char *,const char *");
    add("void", "keep", "void *");
    add("int", "misbehave", "int");
    add("int", "twice", "int").form = facts::Form::kInline;
    for (const char* name : {"look_up", "undefined", "needs_undefined", "undeclared"}) add("int", name, "");
    const long after_escape = 32 + sizeof(std::jmp_buf);
    facts.types.typedefs = {
        {"box", {"struct box"}}, {"pair", {"struct (pair)"}}, {"visitor", visitor_type()}};
    facts.types.structures = {
        {"struct box",
         {{"count", {"int"}, 0},
          {"text", type("char *"), 8},
          {"ready", {"unsigned int"}, 16, true},
          {"add", function_type("int", {{"self", type("box *")}, {"amount", {"int"}}}), 24},
          {"escape", {"jmp_buf"}, 32},
          {"tag", {"char", false, "*", true, "4"}, after_escape}}},
        {"struct (pair)", {{"first", {"long"}, 0}, {"ratio", {"double"}, 8}, {"text", type("char *"), 16}}}};
    facts.types.sizes = {{"struct box", after_escape + 8}, {"struct (pair)", 24}};
    facts.globals = {{"tiny_level", {"int"}}};
    return facts;
  }();
  return all;
}

inline Program running(Statements body, const std::vector<Routine>& others = {}) {
  Program program = {
      .routines = {{"fuzz_run", function_type("void", {{"input", {"FuzzBytes"}}}), std::move(body)}}};
  append(program.routines, others);
  return program;
}

inline Statement does(std::string function, Expressions arguments = {}) {
  return evaluate(call(std::move(function), std::move(arguments)));
}

inline Statement making(const std::string& name, Statement statement) {
  statement.makes = {name};
  return statement;
}

inline Statement taking(const std::string& name, Statement statement) {
  statement.takes = {name};
  return statement;
}

inline Statement new_box(const std::string& name) {
  return making(name, declare(name, type("box *"), call("box_new")));
}

inline Statement free_box(const std::string& name) {
  return taking(name, does("box_free", {variable(name)}));
}

inline Statement repeat(Expression count, Statements body, const std::string& counter = "i") {
  return {.kind = Kind::kLoop,
          .value = std::move(count),
          .body = std::move(body),
          .variable = facts::Variable{counter, {"size_t"}}};
}

inline Statement choose(Statements branches) {
  return {.kind = Kind::kChoice, .body = std::move(branches)};
}

inline Statement optionally(const std::string& function, Expressions arguments = {}) {
  Statement statement = does(function, std::move(arguments));
  statement.optional = function;
  return statement;
}

}  // namespace lorimer::program
