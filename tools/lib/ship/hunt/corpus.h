// corpus/<target>/: all that fuzzing has found, and what the user put there. Only a file that this run added
// is ever removed.
#pragma once

#include <mutex>
#include <set>

#include "ship/ossfuzz/directory.h"

namespace lorimer::hunt {

/// Several fuzzers may share one.
class Corpus {
 public:
  explicit Corpus(Path folder);

  /// The file, unless the corpus had that input already.
  std::optional<Path> add(const std::string& input);
  void withdraw(const Path& file);

  /// Returns how many inputs there are.
  size_t copy_to(const Path& folder) const;
  std::vector<Path> files() const { return files_below(folder_); }
  size_t added() const;

  /// Removes the added inputs that reach nothing of their own. `scratch` is a folder for its use.
  void minimise(const ossfuzz::Target& target, const Path& scratch);

 private:
  Path folder_;
  mutable std::mutex mutex_;
  /// By their fingerprints.
  std::set<std::string> known_;
  std::set<Path> added_;
};

}  // namespace lorimer::hunt
