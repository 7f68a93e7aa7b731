#include "base/advice.h"

#include <cstdlib>

#include "base/letters.h"
#include "base/text.h"

namespace lorimer {
namespace {

std::string told(const char* variable, std::string_view otherwise = "") {
  const char* const value = std::getenv(variable);
  return std::string(value == nullptr || *value == '\0' ? otherwise : value);
}

std::string word(std::string_view text) {
  return is_plain(text, "-./") ? std::string(text) : shell_quote(text);
}

}  // namespace

std::string typed_goal(std::string_view goal, std::string_view project) {
  Strings words = {told("LORIMER_COMMAND", "make"), std::string(goal)};
  if (project != told("LORIMER_PROJECT_HERE")) words.push_back("PROJECT=" + word(project));
  const std::string workdir = told("LORIMER_WORKDIR", "work");
  if (workdir != "work") words.push_back("WORKDIR=" + word(workdir));
  return join(words, " ");
}

std::string typed_pipeline(std::string_view project, std::string_view setting) {
  Strings words = {typed_goal("pipeline", project)};
  for (const std::string& name : split(told("LORIMER_REPEATED"))) {
    const std::string value = told(name.c_str());
    const bool may_hold_password = has_text(value, "://") && has_text(value, "@");
    if (!value.empty() && !may_hold_password && !setting.starts_with(name + "="))
      words.push_back(name + "=" + word(value));
  }
  words.emplace_back(setting);
  return join(words, " ");
}

std::string typed_help(std::string_view program) {
  return told("LORIMER_HELP", word(program) + " --help");
}

}  // namespace lorimer
