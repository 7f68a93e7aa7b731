#include "learn/contracts/lexicon.h"

#include "base/yaml.h"

namespace lorimer::contracts {
namespace {

/// A shorter word inside another is mostly chance.
constexpr size_t kShortestPart = 4;

struct Lexicon {
  std::map<std::string, Strings> names;
  Strings warnings;
  LORIMER_FIELDS(names, warnings)
};

const Lexicon& lexicon() {
  static const auto loaded = load_yaml<Lexicon>(resource("configs/lexicon.yaml"));
  return loaded;
}

bool starts_word(std::string_view text, size_t at) {
  const auto is = [&](int (*test)(int), size_t place) {
    return place < text.size() && test(static_cast<unsigned char>(text[place])) != 0;
  };
  if (is(std::isdigit, at - 1) != is(std::isdigit, at)) return true;
  return is(std::isupper, at) && (is(std::islower, at - 1) || is(std::islower, at + 1));
}

}  // namespace

Strings words_of(std::string_view identifier) {
  Strings words;
  for (const std::string& piece : split(identifier, "_ .-")) {
    size_t start = 0;
    for (size_t at = 1; at <= piece.size(); ++at) {
      if (at < piece.size() && !starts_word(piece, at)) continue;
      words.push_back(lower(piece.substr(start, at - start)));
      start = at;
    }
  }
  return words;
}

bool says(std::string_view identifier, const std::string& meaning) {
  const Strings& known = lexicon().names.at(meaning);
  return std::ranges::any_of(words_of(identifier), [&](const std::string& word) {
    return std::ranges::any_of(known, [&](const std::string& part) {
      return word == part ||
             (part.size() >= kShortestPart && (word.starts_with(part) || word.ends_with(part)));
    });
  });
}

int likeness(std::string_view first, std::string_view second) {
  const Strings ours = words_of(first);
  const Strings theirs = words_of(second);
  return static_cast<int>(std::ranges::mismatch(ours, theirs).in1 - ours.begin());
}

std::string warning_in(std::string_view comment) {
  const std::string text = lower(join(split(comment), " "));
  for (const std::string& phrase : lexicon().warnings) {
    if (has_text(text, phrase)) return trim(phrase);
  }
  return "";
}

}  // namespace lorimer::contracts
