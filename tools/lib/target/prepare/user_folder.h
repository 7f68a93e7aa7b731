#pragma once

#include <set>

#include "base/files.h"

namespace lorimer::prepare {

/// A fingerprint of the content. A file of over 64 MB is known by its size and time instead, and is not read.
std::string file_id(const Path& file);

/// The sources in a folder of the user's, which is only ever read. Left out are version control, what
/// earlier builds made (it would pass for up to date, and is not instrumented) and Lorimer's own results.
class UserFolder {
 public:
  /// `results` is the project's work directory, and `workdir` (which may be empty) the folder of those.
  UserFolder(const Path& root, const Path& results, const Path& workdir);

  /// The same for the same files, wherever they lie.
  std::string content_id() const;

  /// The copy is writable and complete in itself: a link that leads outside becomes what it leads to.
  void copy_to(const Path& destination) const;

 private:
  struct Entry {
    Path name;
    Path file;
    /// For a link that stays one.
    Path link_target;
  };

  void scan(const Path& folder, const Path& name);

  Path root_;
  std::set<Path> skipped_;
  std::vector<Entry> entries_;
};

}  // namespace lorimer::prepare
