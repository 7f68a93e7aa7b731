// From the harnesses of a work folder, each one file, to the targets in oss-fuzz/ with their one header, and
// back. A file's name tells its language.
#pragma once

#include "prove/harness/listing.h"
#include "target/project/custody.h"

namespace lorimer::ossfuzz {

class SharedHelpers {
 public:
  explicit SharedHelpers(const project::Layout& layout);

  /// The code with an #include for its helpers. It keeps them if they are not those of the header.
  std::string shared(const Path& name, const std::string& code) const;
  /// The reverse, and without OSS-Fuzz's copyright.
  std::string whole(const Path& emitted) const;

  /// The code of a harness's own file, with the helpers that its target has now. So an edit of the header
  /// reaches it, and leaves it again when that is undone.
  std::string renewed(const Path& own, const Path& emitted) const;

  /// Moves the helpers of a new directory's targets to a header, which also serves the user's own targets.
  void share_in(const Path& directory) const;

 private:
  std::string helpers_for(const Path& name, const std::string& code) const;

  Path header_;
  project::Custody custody_;
};

}  // namespace lorimer::ossfuzz
