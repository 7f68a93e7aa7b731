#include "learn/program/lists.h"

#include "base/json.h"
#include "base/letters.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

/// Of the names in a list.
constexpr size_t kLettersOfALine = 70;
constexpr size_t kLettersOfALongList = 180;

/// 0 for anything but a choice among numbers.
size_t letters_of(const Expression& list) {
  if (!is_list(list) ||
      any_part(list, [&](const Expression& one) { return !is_list(one) && one.form != Form::kNumber; }))
    return 0;
  size_t letters = 0;
  each_part(list, [&](const Expression& one) { letters += one.name.size() + 2; });
  return letters;
}

std::string name_for(const Program& program, const facts::Facts& facts, const facts::Parameter& parameter) {
  const std::string stem =
      "any_" + (is_plain(parameter.name) && parameter.name.size() > 1 ? parameter.name : "value");
  std::string name = stem;
  for (int count = 2; find_routine(program, name) != nullptr || facts.find(name) != nullptr; ++count)
    name = stem + std::to_string(count);
  return name;
}

}  // namespace

void name_long_lists(Program& program, const facts::Facts& facts) {
  struct Uses {
    const facts::Parameter* parameter;
    std::vector<Expression*> places;
  };
  std::map<std::string, Uses> lists;
  for (Routine& routine : program.routines) {
    each_expression(routine.body, [&](Expression& part) {
      const facts::Function* callee = part.form == Form::kCall ? facts.find(part.name) : nullptr;
      for (size_t i = 0; callee != nullptr && i < std::min(part.operands.size(), callee->parameters.size());
           ++i) {
        const facts::Parameter& parameter = callee->parameters[i];
        if (letters_of(part.operands[i]) < kLettersOfALine ||
            !facts.types.shape_of(parameter.type).is_number())
          continue;
        const std::string key = parameter.type.declare() + Json(part.operands[i]).dump();
        lists.try_emplace(key, Uses{&parameter}).first->second.places.push_back(&part.operands[i]);
      }
    });
  }
  for (const auto& [key, uses] : lists) {
    const Expression list = *uses.places[0];
    if (uses.places.size() == 1 && letters_of(list) < kLettersOfALongList) continue;
    const std::string name = name_for(program, facts, *uses.parameter);
    for (Expression* place : uses.places) *place = call(name);
    program.routines.push_back(
        {name, {.base = uses.parameter->type.base, .function = true}, {{Kind::kReturn, list}}});
  }
}

}  // namespace lorimer::program
