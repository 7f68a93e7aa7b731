#include "target/prepare/c_text.h"

namespace lorimer::prepare {
namespace {

/// The words of a preprocessor line, without the "#". None for any other line.
Strings directive(const std::string& line) {
  const size_t start = line.find_first_not_of(" \t\xEF\xBB\xBF");
  if (start == std::string::npos || line[start] != '#') return {};
  return split(std::string_view(line).substr(start + 1), " \t\r\"<>()!&|=");
}

bool starts_main(const std::string& line) {
  if (!has_text(line, "main") || !has_text(line, "(") || trim(line).ends_with(";")) return false;
  const Strings words = split(line.substr(0, line.find('(')), " \t\xEF\xBB\xBF");
  // A macro may stand between the name and the parameters.
  return contains(words, "main") && contains(split("main int void extern"), words[0]);
}

}  // namespace

Strings included_names(std::string_view code) {
  Strings names;
  for (const std::string& line : lines_of(code)) {
    const Strings words = directive(line);
    if (words.size() > 1 && words[0] == "include") names.push_back(words[1]);
  }
  return names;
}

Strings tested_macros(std::string_view code) {
  Strings macros;
  Strings previous;
  for (const std::string& line : lines_of(code)) {
    const Strings words = directive(line);
    if (words.empty()) continue;
    if (words[0].starts_with("if") || words[0] == "elif") {
      for (size_t index = 1; index < words.size(); ++index) add_once(macros, words[index]);
    } else if (words.size() == 2 && words[0] == "define" && previous == Strings{"ifndef", words[1]}) {
      std::erase(macros, words[1]);
    }
    previous = words;
  }
  return macros;
}

bool defines_main(std::string_view code) {
  // For each open #if, whether the present branch is the one taken when no macro is defined.
  std::vector<bool> taken;
  for (const std::string& line : lines_of(code)) {
    const Strings words = directive(line);
    if (words.empty()) {
      if (!contains(taken, false) && starts_main(line)) return true;
    } else if (words[0].starts_with("if")) {
      taken.push_back(words[0] == "ifndef" || has_text(line, "!defined"));
    } else if (!taken.empty() && words[0].starts_with("else")) {
      taken.back() = !taken.back();
    } else if (!taken.empty() && words[0].starts_with("endif")) {
      taken.pop_back();
    }
  }
  return false;
}

}  // namespace lorimer::prepare
