// The names that AFL++ gives its files, such as "id:000007,src:000002,time:31,execs:900,op:havoc,rep:2,+cov".
#pragma once

#include <optional>
#include <string>

#include "base/files.h"

namespace lorimer::mutation {

struct EntryName {
  explicit EntryName(const Path& file);

  /// Empty if AFL++ did not name the file.
  std::string id;
  /// The id of the entry that it was made from. Empty for a seed, and for another fuzzer's find.
  std::string parent;
  bool new_edges = false;
  bool by_model = false;
};

/// What the mutator adds to a name. AFL++'s own `src:` is the entry that it was fuzzing when the reply came,
/// so the true parent is given as `from:`.
std::string describe_find(unsigned reply, std::string_view use, std::string_view parent);

}  // namespace lorimer::mutation
