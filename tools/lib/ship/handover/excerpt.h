// The part of oss-fuzz/ that may be published.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::handover {

/// Copies oss-fuzz/, the user's edits included, with only these targets and no input of an open finding.
void copy_excerpt(const project::Layout& layout, const Strings& targets, const Path& directory);

}  // namespace lorimer::handover
