#include "learn/executor/symbols.h"

#include <utility>

#include "base/process.h"

namespace lorimer::executor {
namespace {

/// A section is named after its one symbol, and a relocation names either, with an offset.
std::string symbol_in(const std::string& place) {
  const std::string name = place.substr(0, place.find_first_of("+-]"));
  return name.substr(name.rfind('.') + 1);
}

}  // namespace

std::vector<Piece> members_of(const Strings& archives) {
  Command list = {.arguments = split("nm --extern-only --print-file-name --portability")};
  append(list.arguments, archives);
  std::vector<Piece> pieces;
  std::string member;
  for (const std::string& line : lines_of(run(list).out)) {
    const size_t colon = line.rfind(": ");
    const Strings words = split(line.substr(colon + 1));
    if (words.size() < 2 || words[1] == "w") continue;
    if (std::exchange(member, line.substr(0, colon)) != line.substr(0, colon)) pieces.emplace_back();
    (words[1] == "U" ? pieces.back().needs : pieces.back().defines).push_back(words[0]);
  }
  return pieces;
}

std::vector<Piece> sections_of(const Path& object) {
  std::vector<Piece> pieces;
  for (const std::string& line : lines_of(run({.arguments = {"objdump", "--reloc", object}}).out)) {
    const Strings words = split(line);
    if (line.starts_with("RELOCATION RECORDS")) {
      // Tables such as the sanitizer's name every function, and belong to none.
      const bool has_symbol = has_text(line, "[.text.") || has_text(line, "._Z");
      pieces.push_back({has_symbol ? Strings{symbol_in(words.back())} : Strings()});
    } else if (words.size() == 3 && !pieces.empty()) {
      pieces.back().needs.push_back(symbol_in(words[2]));
    }
  }
  return pieces;
}

Names with_dependants(Names missing, const std::vector<Piece>& pieces) {
  for (size_t known = 0; std::exchange(known, missing.size()) != missing.size();) {
    for (const Piece& piece : pieces) {
      if (std::ranges::any_of(piece.needs, [&](const std::string& one) { return missing.contains(one); }))
        missing.insert(piece.defines.begin(), piece.defines.end());
    }
  }
  return missing;
}

}  // namespace lorimer::executor
