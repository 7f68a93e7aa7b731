#include "learn/traces/client_text.h"

#include "learn/facts/facts.h"

namespace lorimer::traces {
namespace {

bool is_letter(char letter) {
  return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

}  // namespace

std::set<std::string> defined_names(std::string_view code) {
  std::set<std::string> names;
  bool hidden = false;
  for (const std::string& line : lines_of(code)) {
    if (line.empty() || (!is_letter(line[0]) && line[0] != '_')) {
      hidden = false;
      continue;
    }
    const size_t end = line.find_first_of("(=[;{");
    const Strings words = facts::identifiers_in(line.substr(0, end));
    const bool is_elsewhere = contains(words, "extern") && end != std::string::npos && line[end] != '(';
    hidden |= contains(words, "static") || is_elsewhere || contains(words, "typedef");
    // The name may be on the next line.
    if (end == std::string::npos) continue;
    const bool prototype = line[end] == '(' && trim(line).ends_with(");");
    if (!hidden && !prototype && !words.empty()) {
      names.insert(words.back());
      // A macro alone defines what its first argument names.
      const Strings rest = facts::identifiers_in(line.substr(end));
      if (words.size() == 1 && !rest.empty()) names.insert(rest[0]);
    }
    hidden = false;
  }
  return names;
}

Strings options_in(std::string_view code) {
  static const Strings printing = split("-h --help -V --version --usage -option -options");
  const size_t mention = lower(code).find("usage:");
  const size_t usage = mention == std::string::npos ? 0 : code.rfind('\n', mention) + 1;
  Strings options;
  for (const std::string_view part : {code.substr(usage), code.substr(0, usage)}) {
    for (const std::string& line : lines_of(part)) {
      const size_t open = line.find('"');
      if (open == std::string::npos) continue;
      for (const std::string& word : split(line.substr(open, line.rfind('"') - open), " \t\"[]|,=\\:")) {
        const size_t dashes = word.find_first_not_of('-');
        const auto is_spelling = [](char letter) { return is_letter(letter) || letter == '-'; };
        if ((dashes == 1 || dashes == 2) && std::ranges::all_of(word, is_spelling) &&
            !contains(printing, word))
          add_once(options, word);
      }
    }
  }
  return options;
}

}  // namespace lorimer::traces
