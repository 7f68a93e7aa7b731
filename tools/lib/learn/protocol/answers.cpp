#include "learn/protocol/answers.h"

#include "learn/program/native.h"

namespace lorimer::protocol {

using contracts::Hypothesis;
using contracts::Shape;
using namespace program;

std::vector<Answer> answers_of(const contracts::Api& api, const contracts::Contract& contract) {
  const facts::Function& function = api.function(contract.function);
  Strings counts;
  Strings blocks;
  std::vector<Answer> answers;
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const std::string& name = function.parameters[i].name;
    const facts::Shape shape = api.shape(function.parameters[i].type);
    const Hypothesis& standing = *contract.parameters[i];
    const bool is_length = std::ranges::any_of(contract.standing(Shape::kOutput),
                                               [&](const Hypothesis* room) { return room->length == name; });
    if (shape.is(facts::Shape::kInteger, 1) && (standing.shape == Shape::kSlot || is_length)) {
      counts.push_back(name);
    } else if (standing.shape == Shape::kBytes || (standing.shape == Shape::kOutput && shape.is_bytes())) {
      blocks.push_back(name);
    }
    for (const Hypothesis& part : standing.parts) {
      if (part.shape == Shape::kOutput && !part.length.empty())
        answers.push_back({function.name, part.name, part.length});
    }
  }
  if (function.native && std::ranges::any_of(function.native->arguments, is_filled_string))
    answers.push_back({function.name, kFilledString, kFilledString});
  const facts::Shape result = api.shape(function.result);
  if (result.is_number() && result.base != facts::Shape::kReal) counts.push_back(Answer::kResult);
  if (contract.result->shape == Shape::kBytes && result.is_bytes()) blocks.push_back(Answer::kResult);
  for (const std::string& block : blocks) {
    for (const std::string& count : counts) answers.push_back({function.name, block, count});
    answers.push_back({function.name, block, Answer::kToZero});
    if (!contract.standing(Shape::kOutput).empty()) answers.push_back({function.name, block, Answer::kAll});
  }
  for (const std::string& count : counts) answers.push_back({function.name, "", count});
  return answers;
}

Statements hearing(const Setting& setting, const std::string& function, const Supply& supply,
                   const Expression& result) {
  const auto value_of = [&](const std::string& name) {
    if (name == Answer::kResult) return result;
    if (!supply.told.contains(name)) throw Unfit{function, 0, "it tells nothing in `" + name + "`"};
    return supply.told.at(name);
  };
  Statements all;
  for (const Answer& answer : setting.answers_from(function)) {
    const Expression room = supply.rooms.contains(answer.block) ? supply.rooms.at(answer.block)
                                                                : number(1 << 14, "FUZZ_LONGEST_ANSWER");
    if (answer.block.empty()) {
      all.push_back(evaluate(call("fuzz_hear_number", {value_of(answer.count)})));
    } else if (answer.block == kFilledString) {
      all.push_back(evaluate(call("fuzz_hear_string")));
    } else if (answer.count == Answer::kToZero) {
      all.push_back(evaluate(call("fuzz_hear_text", {value_of(answer.block), room})));
    } else {
      const Expression count = answer.count == Answer::kAll ? room : value_of(answer.count);
      all.push_back(evaluate(call("fuzz_hear", {value_of(answer.block), count, room})));
    }
  }
  return all;
}

}  // namespace lorimer::protocol
