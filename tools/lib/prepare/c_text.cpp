#include "prepare/c_text.h"

namespace lorimer::prepare {
namespace {

/// The words of a preprocessor line, without the "#". None for any other line.
Strings directive(const std::string& line) {
  const size_t start = line.find_first_not_of(" \t\xEF\xBB\xBF");
  if (start == std::string::npos || line[start] != '#') return {};
  return split(std::string_view(line).substr(start + 1), " \t\r\"<>()!&|");
}

bool starts_main(const std::string& line) {
  if (!has_text(line, "main")) return false;
  const Strings words = split(line.substr(0, line.find('(')));
  return has_text(line, "(") && !words.empty() && words.back() == "main" && !trim(line).ends_with(";") &&
         (words.size() == 1 || words[0] == "int" || words[0] == "void" || words[0] == "extern");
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

bool defines_main(std::string_view code) {
  int depth = 0;
  for (const std::string& line : lines_of(code)) {
    const Strings words = directive(line);
    if (words.empty()) {
      if (depth == 0 && starts_main(line)) return true;
    } else if (words[0].starts_with("if")) {
      ++depth;
    } else if (words[0].starts_with("endif")) {
      --depth;
    }
  }
  return false;
}

std::string implementation_macro(std::string_view code) {
  for (const std::string& line : lines_of(code)) {
    const Strings words = directive(line);
    if (words.empty() || (words[0] != "ifdef" && words[0] != "if")) continue;
    for (const std::string& word : words) {
      if (word.ends_with("_IMPLEMENTATION") || word.ends_with("_IMPL") || word.ends_with("_IMPLEMENT"))
        return word;
    }
  }
  return "";
}

}  // namespace lorimer::prepare
