#include "learn/protocol/protocol.h"

namespace lorimer::protocol {
namespace {

void list(const Steps& steps, Strings& names) {
  for (const Step& step : steps) {
    add_once(names, step.function);
    list(step.body, names);
    if (!step.undo.empty()) add_once(names, step.undo);
  }
}

void drop_from(Steps& steps, const std::string& function) {
  std::erase_if(steps, [&](const Step& step) { return step.function == function || step.undo == function; });
  for (Step& step : steps) drop_from(step.body, function);
}

bool repeats_in(const Steps& steps, const std::string& function) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    return (step.repeats && step.function == function) || repeats_in(step.body, function);
  });
}

void unroll_in(Steps& steps, const std::string& function) {
  for (Step& step : std::exchange(steps, {})) {
    unroll_in(step.body, function);
    steps.push_back(step.function == function ? Step{function} : step);
    if (step.function == function) append(steps, step.body);
  }
}

}  // namespace

Strings Protocol::path() const {
  Strings names;
  list(preparation, names);
  add_once(names, isf);
  for (const Steps& ending : endings) list(ending, names);
  return names;
}

bool Protocol::drop(const std::string& function) {
  size_t dropped = function != isf && contains(path(), function) ? 1 : 0;
  drop_from(preparation, function);
  for (Steps& ending : endings) drop_from(ending, function);
  std::erase_if(endings, [](const Steps& ending) { return ending.empty(); });
  for (auto& [kind, rivals] : makers) dropped += rivals.size() > 1 ? std::erase(rivals, function) : 0;
  return dropped + std::erase_if(options, [&](const Option& option) { return option.function == function; }) >
         0;
}

bool Protocol::repeats(const std::string& function) const {
  return std::ranges::any_of(endings, [&](const Steps& ending) { return repeats_in(ending, function); }) ||
         std::ranges::any_of(options,
                             [&](const Option& one) { return one.repeats && one.function == function; });
}

void Protocol::unroll(const std::string& function) {
  for (Steps& ending : endings) unroll_in(ending, function);
  for (Option& option : options) option.repeats &= option.function != function;
}

}  // namespace lorimer::protocol
