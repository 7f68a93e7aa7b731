// seeds.txt: all of a directory's seeds in one file, a line each. What comes from the project's sample files
// is named, not copied. oss-fuzz-templates/zip-seeds.sh reads it, and describes it.
#pragma once

#include <map>
#include <unordered_map>

#include "prove/seeds/pool.h"

namespace lorimer::ossfuzz {

inline constexpr const char* kSeedList = "seeds.txt";
inline constexpr const char* kSeedScript = "zip-seeds.sh";

/// A seed as a line of the list.
struct Spelling {
  std::string line;
  /// The length of the text that stands for bytes which no sample has.
  size_t own_size = 0;
};

class Speller {
 public:
  /// Of the pool, only the sample files that lie in the sources count.
  explicit Speller(seeds::Pool pool);
  Speller(const Speller&) = delete;
  Speller& operator=(const Speller&) = delete;

  Spelling spell(std::string_view seed, size_t trailer) const;

 private:
  /// Bytes that a seed shares with a sample.
  struct Match {
    const seeds::Candidate* sample = nullptr;
    size_t in_sample = 0;
    size_t in_seed = 0;
    size_t length = 0;
  };

  /// The longest that holds the block at `at`, and starts no earlier than `from`.
  Match match_around(std::string_view seed, size_t from, size_t at) const;

  seeds::Pool samples_;
  std::unordered_map<std::string_view, const seeds::Candidate*> whole_;
  std::unordered_map<std::string_view, std::vector<Match>> blocks_;
};

/// Lines, by the name of their target.
using SeedList = std::map<std::string, Strings>;

/// Empty if the directory has none.
SeedList load_seed_list(const Path& directory);

std::string text_of(const SeedList& list);

}  // namespace lorimer::ossfuzz
