#include "learn/facts/families.h"

namespace lorimer::facts {
namespace {

enum class Gap { kNone, kHeading, kDeclaration };

/// What stands between two macros' definitions.
Gap gap_between(Place first, Place second, Originals& originals) {
  if (first.file != second.file) return Gap::kDeclaration;
  bool blank = false;
  bool comment = false;
  bool in_comment = false;
  bool in_directive = false;
  for (Place place = first; place.line < second.line; ++place.line) {
    const std::string line = trim(originals.line(place));
    blank |= line.empty() && !in_comment;
    in_directive |= !in_comment && line.starts_with('#');
    for (size_t at = 0; at < line.size(); ++at) {
      const std::string_view pair = std::string_view(line).substr(at, 2);
      if (pair == (in_comment ? "*/" : "/*")) {
        comment |= !in_comment && !in_directive;
        in_comment = !in_comment;
        ++at;
      } else if (!in_comment && pair == "//") {
        comment |= !in_directive;
        break;
      } else if (!in_comment && !in_directive && line[at] != ' ' && line[at] != '\t') {
        return Gap::kDeclaration;
      }
    }
    in_directive &= line.ends_with('\\') || in_comment;
  }
  return blank && comment ? Gap::kHeading : Gap::kNone;
}

/// Split at underscores, and where a capital follows a small letter.
Strings words_of(const std::string& name) {
  std::string spaced;
  for (const unsigned char letter : name) {
    if (!spaced.empty() && std::islower(spaced.back()) != 0 && std::isupper(letter) != 0) spaced += '_';
    spaced += static_cast<char>(letter);
  }
  return split(spaced, "_");
}

size_t shared_words(const std::string& first, const std::string& second) {
  const Strings left = words_of(first);
  const Strings right = words_of(second);
  return std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
}

/// Whether `name` has another prefix than the run. One that only strays from it must begin a closer
/// group with the `next`.
bool changes_prefix(const Strings& run, const std::string& name, const std::string& next) {
  const size_t shared = shared_words(run.front(), name);
  if (shared == 0) {
    const Strings last = words_of(run.back());
    const Strings words = words_of(name);
    if (last.empty() || words.empty()) return true;
    return last.back() != words.back() && last.size() + words.size() > 2;
  }
  const auto is_closer = [&](const std::string& member) {
    return shared_words(run.front(), member) > shared;
  };
  return run.size() > 1 && std::all_of(run.begin() + 1, run.end(), is_closer) &&
         shared_words(name, next) > shared;
}

}  // namespace

std::vector<Family> macro_families(const std::vector<std::pair<std::string, Place>>& macros,
                                   Originals& originals) {
  std::vector<Gap> gaps(macros.size() + 1, Gap::kDeclaration);
  for (size_t i = 1; i < macros.size(); ++i)
    gaps[i] = gap_between(macros[i - 1].second, macros[i].second, originals);
  std::vector<Family> families;
  for (size_t i = 0; i < macros.size(); ++i) {
    const auto& [name, place] = macros[i];
    // Where each macro has a heading of its own, headings part nothing.
    const bool adjacent = gaps[i] == Gap::kNone || (gaps[i] == Gap::kHeading && gaps[i - 1] != Gap::kNone &&
                                                    gaps[i + 1] != Gap::kNone);
    const std::string next = gaps[i + 1] == Gap::kDeclaration ? "" : macros[i + 1].first;
    if (!adjacent || changes_prefix(families.back().names, name, next)) families.push_back({place});
    families.back().names.push_back(name);
  }
  std::erase_if(families, [](const Family& family) { return family.names.size() < 2; });
  return families;
}

}  // namespace lorimer::facts
