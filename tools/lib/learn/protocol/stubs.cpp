#include "learn/protocol/stubs.h"

#include "learn/contracts/buffers.h"
#include "learn/contracts/callbacks.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::protocol {
namespace {

using contracts::Duty;
using namespace program;

constexpr size_t kMostFieldsOfASlice = 5;

class Stub {
 public:
  Stub(Setting& setting, facts::Type signature) : setting_(setting), api_(setting.api) {
    routine.type = std::move(signature);
    for (size_t i = 0; i < routine.type.parameters.size(); ++i) {
      facts::Variable& parameter = routine.type.parameters[i];
      if (parameter.name.empty() || parameter.name.starts_with("__"))
        parameter.name = fmt::format("argument{}", i + 1);
      if (shape(i).is_number()) numbers_.push_back(variable(parameter.name));
    }
    buffer_ = contracts::counted_buffer(api_, routine.type);
  }

  /// Returns what "$" stands for in the reply.
  Expression perform(Duty duty) {
    switch (duty) {
      case Duty::kLook:
        look();
        if (!setting_.answers_from("").empty()) hear();
        break;
      case Duty::kRead:
        return read();
      case Duty::kSeek:
        return call("fuzz_seek", {numbers_[0], numbers_.size() > 1 ? numbers_[1] : number(0)});
      case Duty::kTell:
        return call("fuzz_tell");
      case Duty::kLength:
        return call("fuzz_length");
      case Duty::kUnget:
        return call("fuzz_unget", {numbers_[0]});
      case Duty::kEscape:
        setting_.escapes = true;
        routine.body.push_back(evaluate(call("fuzz_jump")));
        break;
      case Duty::kAllocate:
        return call("fuzz_resize", {null(), numbers_[0]});
      case Duty::kReallocate:
        return call("fuzz_resize", {argument(routine.type.parameters.size() - 2), numbers_[0]});
      case Duty::kFree:
        return call("free", {argument(routine.type.parameters.size() - 1)});
      case Duty::kNothing:
        break;
    }
    return buffer_ ? argument(is_in_items() ? *buffer_ + 2 : *buffer_ + 1) : number(0);
  }

  void release(const contracts::Hypothesis& callback) {
    const auto given = std::ranges::find(routine.type.parameters, callback.kind,
                                         [&](const auto& one) { return api_.kind_of(one.type); });
    const std::vector<Handle> outside = setting_.handles;
    for (Handle& context : setting_.handles) {
      if (context.kind == callback.kind || context.kind.empty() ||
          std::ranges::none_of(api_.function(callback.releaser).parameters,
                               [&](const auto& one) { return api_.kind_of(one.type) == context.kind; }))
        continue;
      context.variable = "shared_" + setting_.noun_for(context.kind);
      setting_.shared[context.kind] = {context.variable, context.type};
    }
    routine.body.push_back(
        evaluate(setting_.release({callback.kind, given->name, given->type, callback.releaser}).value));
    setting_.handles = outside;
  }

  Routine routine;

 private:
  facts::Shape shape(size_t i) const { return api_.shape(routine.type.parameters[i].type); }
  Expression argument(size_t i) const { return variable(routine.type.parameters[i].name); }

  /// As with fread, two numbers follow the buffer.
  bool is_in_items() const {
    const std::vector<facts::Variable>& all = routine.type.parameters;
    return *buffer_ + 2 < all.size() && all[*buffer_ + 1].type.declare() == "size_t" &&
           all[*buffer_ + 2].type.declare() == "size_t";
  }

  Expression byte_count() const {
    return is_in_items() ? apply(argument(*buffer_ + 1), "*", argument(*buffer_ + 2))
                         : argument(*buffer_ + 1);
  }

  /// So that the sanitizer checks what the library hands out.
  void look() {
    for (size_t i = 0; i < routine.type.parameters.size(); ++i) {
      const facts::Shape given = shape(i);
      if (buffer_ == i) {
        const facts::Variable& count = routine.type.parameters[i + 1];
        if (!count.name.starts_with("argument") && !contracts::says(count.name, "length")) continue;
        if (count.name.starts_with("argument") && !has_text(lower(count.type.base), "size")) continue;
        const Statement taking = evaluate(call("fuzz_take", {argument(i), byte_count()}));
        routine.body.push_back(shape(i + 1).is_signed ? when(apply(argument(i + 1), ">", number(0)), {taking})
                                                      : taking);
      } else if (given.is(facts::Shape::kByte, 1) && given.constant && given.is_signed && !buffer_) {
        routine.body.push_back(evaluate(call("fuzz_look_at_text", {argument(i)})));
      } else if (given.is(facts::Shape::kStructure, 1) && given.constant && api_.has_fields(given.name)) {
        const Expression size = {.form = Form::kSizeOf,
                                 .type = api_.facts.types.pointee(routine.type.parameters[i].type)};
        routine.body.push_back(look_at(routine.type.parameters[i], size));
      }
    }
  }

  /// Of a small structure that holds bytes and their length, those bytes.
  Statement look_at(const facts::Variable& given, const Expression& size) {
    const contracts::Places fields = api_.fields_of({{given.name, given.type}, "", api_.shape(given.type)});
    const auto bytes =
        std::ranges::find_if(fields, [](const auto& one) { return one.shape.is(facts::Shape::kByte, 1); });
    const bool is_slice =
        fields.size() <= kMostFieldsOfASlice && contracts::is_packet(fields) && bytes != fields.end();
    for (const contracts::Hypothesis& data :
         is_slice ? contracts::inputs_for(api_, fields, bytes - fields.begin()) : contracts::Hypotheses()) {
      if (!data.sure || data.length.empty()) continue;
      const auto reading = [&](const Expression& slice) {
        return when(apply(slice, "!=", null()),
                    {evaluate(call("fuzz_look", {field(slice, bytes->name), field(slice, data.length)}))});
      };
      if (std::ranges::count(routine.type.parameters, given.type.base,
                             [](const auto& one) { return one.type.base; }) == 1)
        return reading(variable(given.name));
      const std::string noun = setting_.noun_for(api_.kind_of(given.type));
      const facts::Type type = {.base = "void", .function = true, .parameters = {{noun, given.type}}};
      return evaluate(call(setting_.add_routine({"look_at_" + noun, type, {reading(variable(noun))}}),
                           {variable(given.name)}));
    }
    return evaluate(call("fuzz_look", {variable(given.name), size}));
  }

  /// Bytes may come in any pieces, so their count and the numbers beside them are no part of the answer.
  void hear() {
    const Expression room = number(1 << 14, "FUZZ_LONGEST_ANSWER");
    if (buffer_)
      return routine.body.push_back(evaluate(call("fuzz_hear", {argument(*buffer_), byte_count(), room})));
    for (size_t i = 0; i < routine.type.parameters.size(); ++i) {
      if (shape(i).is(facts::Shape::kByte, 1) && shape(i).constant && shape(i).is_signed)
        routine.body.push_back(evaluate(call("fuzz_hear_text", {argument(i), room})));
      if (shape(i).is_number()) routine.body.push_back(evaluate(call("fuzz_hear_number", {argument(i)})));
    }
  }

  Expression read() {
    const Expression count = call("fuzz_read", {argument(*buffer_), byte_count()});
    for (size_t i = 0; i < routine.type.parameters.size(); ++i) {
      if (!shape(i).is(facts::Shape::kInteger, 1)) continue;
      routine.body.push_back(assign({Form::kPointee, "", {argument(i)}}, count));
      return number(0);
    }
    return is_in_items() ? apply(count, "/", argument(*buffer_ + 1)) : count;
  }

  Setting& setting_;
  const contracts::Api& api_;
  Expressions numbers_;
  std::optional<size_t> buffer_;
};

}  // namespace

Expression stub_for(Setting& setting, const facts::Variable& parameter,
                    const contracts::Hypothesis& callback) {
  Stub stub(setting, *setting.api.shape(parameter.type).signature);
  Strings words = contracts::words_of(parameter.type.function ? parameter.name : parameter.type.base);
  if (words.empty() || words[0] != "on") words.insert(words.begin(), "on");
  stub.routine.name = join(words, "_");
  Expression work = stub.perform(callback.duty);
  if (!callback.releaser.empty()) stub.release(callback);
  const bool replies =
      callback.value && !setting.api.shape(stub.routine.type.result()).is(facts::Shape::kVoid);
  if (!(replies && contracts::mentions(callback.value, "$")) && work.form != Form::kNumber &&
      work.form != Form::kVariable)
    stub.routine.body.push_back(evaluate(work));
  if (replies)
    stub.routine.body.push_back(
        {Kind::kReturn, contracts::substituted(callback.value, [&](const auto&) { return work; })});
  return {Form::kRoutine, setting.add_routine(stub.routine)};
}

}  // namespace lorimer::protocol
