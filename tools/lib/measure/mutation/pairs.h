// Training pairs: what a fuzzer did to an input that paid off, as the question that the server would ask and
// the reply that it would like.
#pragma once

#include <map>
#include <random>
#include <set>

#include "measure/mutation/lineage.h"

namespace lorimer::mutation {

/// For a prompt and its reply together.
inline constexpr size_t kMaxPairCharacters = 4096;

struct Pair {
  Reason reason = Reason::kNewPath;
  Question question;
  std::string replacement;
  Lineage lineage;
};

/// Why a parent and its child make no pair.
enum class Omission { kOnlyTrailerChanged, kTooLong, kNotEncodable, kDuplicate };
LORIMER_NAMES(Omission, "only-trailer-changed", "too-long", "not-encodable", "duplicate")

class PairCollector {
 public:
  /// A long parent is cut to a window around the change.
  void add(const Birth& birth, const Target& target);

  std::vector<Pair> pairs;
  std::map<std::string, long> omitted;

 private:
  std::optional<Omission> objection_to(const Pair& pair);

  std::set<size_t> seen_;
};

struct TrainingSet {
  std::vector<Pair> training;
  std::vector<Pair> validation;
  /// Families were told apart by their ancestor of this generation; 0 is the seed.
  size_t split_generation = 0;
};

/// Keeps each family on one side, since relatives differ by a few bytes. Where the seeds' families are too
/// few or too uneven to give about the share, those of the seeds' children are taken, and so on.
TrainingSet split_by_lineage(const std::vector<Pair>& pairs, double validation_share, std::mt19937& random);

/// Adds pairs with random changes, until they are `share` of all.
void add_noise(std::vector<Pair>& pairs, double share, std::mt19937& random);

/// One chat to a line.
std::string json_lines(const std::vector<Pair>& pairs);

}  // namespace lorimer::mutation
