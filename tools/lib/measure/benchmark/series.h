// A project's sources without their fixes, and with any number of them.
#pragma once

#include <set>

#include "measure/benchmark/bugs.h"

namespace lorimer::benchmark {

class Series {
 public:
  /// Unpacks the subject into `folder`, unless it is there.
  Series(const Subject& subject, Path folder);

  /// All that generation sees: the patches lie elsewhere.
  Path unpatched() const { return folder_ / "source"; }
  size_t size() const { return patches_.size(); }
  /// The length of the prefix that this patch ends.
  size_t prefix_of(const std::string& patch) const;

  /// Copies the sources to `tree`, with the first `count` patches applied.
  void write_tree(size_t count, const Path& tree) const;

  /// The lines of the unpatched file that a patch changes.
  std::set<int> lines_changed_by(const std::string& patch, const Path& file) const;

 private:
  Path folder_;
  /// Without those that only mend the build.
  Strings patches_;
};

}  // namespace lorimer::benchmark
