#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

bool is_upper(char letter) {
  return std::isupper(static_cast<unsigned char>(letter)) != 0;
}

bool is_lower(char letter) {
  return std::islower(static_cast<unsigned char>(letter)) != 0;
}

bool is_digit(char letter) {
  return std::isdigit(static_cast<unsigned char>(letter)) != 0;
}

bool starts_word(std::string_view text, size_t at) {
  const char before = text[at - 1];
  if (is_digit(before) != is_digit(text[at])) return true;
  return is_upper(text[at]) && (is_lower(before) || (at + 1 < text.size() && is_lower(text[at + 1])));
}

bool runs_together(const std::string& word, const std::string& part) {
  static const Strings false_friends =
      split("thread threads payload overload already ready offset address setup settings");
  // A parser, a reader or an allocator is a thing, not an act.
  const bool agent = word.ends_with(part + "r") || word.ends_with(part + "er") || word.ends_with("ator");
  if (agent || contains(false_friends, word)) return false;
  if (part.size() >= 4) return has_text(word, part);
  if (part == "len" || part == "buf") return word.ends_with(part) || word.starts_with(part);
  return (part == "set" || part == "get" || part == "new" || part == "add") && word.starts_with(part);
}

}  // namespace

Strings words_of(std::string_view identifier) {
  Strings words;
  for (const std::string& piece : split(identifier, "_ ")) {
    size_t start = 0;
    for (size_t at = 1; at <= piece.size(); ++at) {
      if (at < piece.size() && !starts_word(piece, at)) continue;
      words.push_back(lower(piece.substr(start, at - start)));
      start = at;
    }
  }
  return words;
}

bool has_word(std::string_view identifier, std::string_view vocabulary) {
  const Strings known = split(vocabulary);
  return std::ranges::any_of(words_of(identifier),
                             [&](const std::string& word) { return contains(known, word); });
}

bool mentions(std::string_view identifier, std::string_view vocabulary) {
  const Strings known = split(vocabulary);
  for (const std::string& word : words_of(identifier)) {
    for (const std::string& part : known) {
      if (word == part || (has_text(word, part) && runs_together(word, part))) return true;
    }
  }
  return false;
}

size_t shared_start(const Strings& first, const Strings& second) {
  return std::ranges::mismatch(first, second).in1 - first.begin();
}

int likeness(std::string_view first, std::string_view second) {
  const Strings ours = words_of(first);
  const Strings theirs = words_of(second);
  const auto common =
      std::ranges::count_if(ours, [&](const std::string& word) { return contains(theirs, word); });
  return static_cast<int>(common + shared_start(ours, theirs));
}

}  // namespace lorimer::flow
