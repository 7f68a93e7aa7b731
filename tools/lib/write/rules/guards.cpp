#include "write/rules/guards.h"

#include "learn/flow/names.h"

namespace lorimer::rules {
namespace {

using facts::Shape;
using plan::line;
using plan::Steps;

/// An application that has run-time data finds it through a variable of the environment, if at all.
Steps point_to_data(const Cast& cast) {
  Steps steps;
  const Strings& data = cast.workshop.project.runtime_data;
  for (const auto& [name, code] : cast.api.facts.code) {
    for (const std::string& token :
         !data.empty() && code.calls.contains("getenv") ? code.tokens : std::set<std::string>()) {
      const bool is_variable =
          token.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos;
      if (is_variable && has_text(token, "_") && flow::mentions(token, "path dir data datadir home"))
        steps.push_back(line(fmt::format("setenv(\"{}\", {}, 0);", token, data_path(data[0]))));
    }
  }
  return steps;
}

/// The condition under which the work starts, by a macro of the project's that sets a jump buffer.
std::string jump_condition(const Cast& cast, const std::string& object) {
  for (const facts::Macro& macro : cast.api.facts.macros) {
    const Strings names = facts::identifiers_in(macro.body);
    const bool sets = contains(names, "setjmp");
    if (macro.parameters.size() != 1 || (!sets && !contains(names, "jmp_buf"))) continue;
    const bool fits = std::ranges::any_of(names, [&](const std::string& name) {
      const flow::Label* label = cast.workshop.labels.find(name);
      return label != nullptr && !label->parameters.empty() && label->parameters[0].object == object;
    });
    const std::string call = fmt::format("{}({})", macro.name, cast.variable(object));
    if (fits) return sets ? call + " == 0" : "setjmp(" + call + ") == 0";
  }
  return "";
}

/// The function that fills an error manager with the library's defaults.
const facts::Function* filler_of(const flow::Api& api, const Shape& manager) {
  for (const facts::Function& function : api.facts.functions) {
    if (function.parameters.size() == 1 && api.shape(function.result).name == manager.name &&
        api.shape(function.parameters[0].type).name == manager.name)
      return &function;
  }
  return nullptr;
}

}  // namespace

Steps guard_run(const Cast& cast, Steps steps) {
  Steps first;
  if (cast.workshop.steering.find(stages::Change::kShutIn, cast.draft.triplet.isf) != nullptr)
    first.push_back(line("fuzz_shut_in = 1;"));
  if (cast.workshop.project.application) {
    append(first, point_to_data(cast));
    first.push_back(line("fuzz_start_application();"));
    steps = {plan::when("setjmp(fuzz_escape) == 0", steps)};
  }
  append(first, steps);
  return first;
}

Steps guard_jumps(const Cast& cast, const Strings& scope, Steps steps) {
  for (const std::string& object : scope) {
    std::string condition = jump_condition(cast, object);
    if (!tame_errors(cast, "", cast.type(object)).empty()) condition = "setjmp(fuzz_escape) == 0";
    if (!condition.empty()) return {plan::when(condition, steps)};
  }
  return steps;
}

Steps tame_errors(const Cast& cast, const std::string& variable, const facts::Type& type) {
  const auto& structures = cast.api.facts.types.structures;
  const auto fields = structures.find(cast.api.shape(type).name);
  if (fields == structures.end()) return {};
  for (const facts::Variable& field : fields->second) {
    const Shape manager = cast.api.shape(field.type);
    const facts::Function* filler = manager.is(Shape::kStructure, 1) && structures.contains(manager.name)
                                        ? filler_of(cast.api, manager)
                                        : nullptr;
    if (filler == nullptr) continue;
    const std::string place = variable + "->" + field.name;
    Steps steps = {line(fmt::format("{0} = {1}(fuzz_zeroed(sizeof *{0}));", place, filler->name))};
    for (const facts::Variable& hook : structures.at(manager.name)) {
      if (cast.api.shape(hook.type).base != Shape::kFunction ||
          !flow::has_word(hook.name, "exit fatal abort output"))
        continue;
      steps.push_back(line(fmt::format("{}->{} = (void *){};", place, hook.name,
                                       flow::has_word(hook.name, "output") ? "fuzz_ignore" : "fuzz_jump")));
    }
    if (contains(plan::names_in(steps), "fuzz_jump")) return steps;
  }
  return {};
}

}  // namespace lorimer::rules
