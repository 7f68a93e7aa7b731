#include "measure/mutation/pairs.h"

#include <cmath>

#include "base/json.h"
#include "measure/mutation/codec.h"

namespace lorimer::mutation {
namespace {

/// With the change in the middle of the window, as far as the input's ends allow.
Pair pair_around(const Edit& edit, std::string_view parent, const Target& target) {
  const size_t length =
      std::max(std::min(parent.size(), window_limit(target.encoding_of(parent))), edit.removed.size());
  const size_t margin = (length - edit.removed.size()) / 2;
  const size_t offset = std::min(edit.offset - std::min(margin, edit.offset), parent.size() - length);
  Pair pair = {.question = target.question(parent, offset, length)};
  pair.replacement = pair.question.window;
  pair.replacement.replace(edit.offset - offset, edit.removed.size(), edit.inserted);
  return pair;
}

size_t family_of(const Pair& pair, size_t generation) {
  return pair.lineage[std::min(generation, pair.lineage.size() - 1)];
}

TrainingSet split_at(size_t generation, const std::vector<Pair>& pairs, size_t wanted, std::mt19937& random) {
  std::map<size_t, size_t> sizes;
  for (const Pair& pair : pairs) ++sizes[family_of(pair, generation)];
  std::vector<std::pair<size_t, size_t>> families(sizes.begin(), sizes.end());
  std::shuffle(families.begin(), families.end(), random);
  std::set<size_t> held_out;
  for (const auto& [family, size] : families) {
    if (size > wanted) continue;
    held_out.insert(family);
    wanted -= size;
  }
  TrainingSet set = {.split_generation = generation};
  for (const Pair& pair : pairs) {
    (held_out.contains(family_of(pair, generation)) ? set.validation : set.training).push_back(pair);
  }
  return set;
}

}  // namespace

void PairCollector::add(const Birth& birth, const Target& target) {
  const std::string_view parent = target.body_of(birth.parent);
  Pair pair = pair_around(edit_between(parent, target.body_of(birth.child)), parent, target);
  pair.reason = birth.reason;
  pair.lineage = birth.lineage;
  if (const std::optional<Omission> omission = objection_to(pair)) {
    ++omitted[name_of(*omission)];
  } else {
    pairs.push_back(std::move(pair));
  }
}

std::optional<Omission> PairCollector::objection_to(const Pair& pair) {
  const Question& question = pair.question;
  const Encoding encoding = question.encoding;
  if (pair.replacement == question.window) return Omission::kOnlyTrailerChanged;
  if (question.window.size() > window_limit(encoding) || pair.replacement.size() > reply_limit(encoding)) {
    return Omission::kTooLong;
  }
  // The model should learn only replies that the server would turn into these very bytes.
  const std::string reply = encode(pair.replacement, encoding);
  if (question.window.empty() || decode(reply, encoding) != pair.replacement) return Omission::kNotEncodable;
  const std::string whole_text = prompt_for(question) + reply;
  if (whole_text.size() > kMaxPairCharacters) return Omission::kTooLong;
  if (!seen_.insert(std::hash<std::string>()(whole_text)).second) return Omission::kDuplicate;
  return std::nullopt;
}

TrainingSet split_by_lineage(const std::vector<Pair>& pairs, double validation_share, std::mt19937& random) {
  const auto wanted = static_cast<size_t>(std::ceil(validation_share * static_cast<double>(pairs.size())));
  for (size_t generation = 0;; ++generation) {
    TrainingSet set = split_at(generation, pairs, wanted, random);
    if (2 * set.validation.size() >= wanted || generation + 1 == kMaxGenerations) return set;
  }
}

// A real pair is copied and some of its reply's bytes are changed, so the noise keeps to the same limits.
void add_noise(std::vector<Pair>& pairs, double share, std::mt19937& random) {
  const size_t real = pairs.size();
  for (long count = std::lround(static_cast<double>(real) * share / (1 - share)); count > 0; --count) {
    Pair pair = pairs[random() % real];
    pair.reason = Reason::kNoise;
    for (size_t changes = 1 + random() % 4; changes > 0; --changes) {
      char& byte = pair.replacement[random() % pair.replacement.size()];
      if (pair.question.encoding == Encoding::kHex) {
        byte = static_cast<char>(random());
      } else if (isascii(byte) != 0) {
        byte = static_cast<char>(' ' + random() % ('~' - ' ' + 1));
      }
    }
    pairs.push_back(std::move(pair));
  }
}

std::string json_lines(const std::vector<Pair>& pairs) {
  std::string text;
  for (const Pair& pair : pairs) {
    const Json messages = {
        {{"role", "user"}, {"content", prompt_for(pair.question)}},
        {{"role", "assistant"}, {"content", encode(pair.replacement, pair.question.encoding)}}};
    text += json_text({{"format", kFormat}, {"reason", pair.reason}, {"messages", messages}}, -1) + "\n";
  }
  return text;
}

}  // namespace lorimer::mutation
