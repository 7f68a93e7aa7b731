// Make goes by times, which cannot tell the user's change from Lorimer's own. So before anything is made, the
// user's files are listed in edits.json, which changes only when they do.
#pragma once

#include <map>

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::pipeline {

struct Edits {
  /// Fingerprints, by paths relative to the work directory.
  std::map<std::string, std::string> files;
  LORIMER_FIELDS(files)
};

/// Lists the edits of oss-fuzz/ and of each harness. A harness that was edited in oss-fuzz/ is first copied
/// to its own folder, so that it is tried like any other.
void note_edits(const project::Layout& layout);

/// The user's files as last noted, relative to the work directory.
Strings noted_edits(const project::Layout& layout);

}  // namespace lorimer::pipeline
