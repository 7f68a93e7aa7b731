#include "learn/protocol/protocol.h"

namespace lorimer::protocol {
namespace {

void list(const Steps& steps, Strings& names) {
  for (const Step& step : steps) {
    add_once(names, step.function);
    list(step.body, names);
  }
}

void drop_from(Steps& steps, const std::string& function) {
  std::erase_if(steps, [&](const Step& step) { return step.function == function; });
  for (Step& step : steps) drop_from(step.body, function);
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

}  // namespace lorimer::protocol
