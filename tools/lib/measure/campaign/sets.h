// Harness sets: copied into the batch when it starts, so that nothing done later changes them, then built.
#pragma once

#include "measure/campaign/batch.h"
#include "prove/coverage/profile.h"
#include "target/project/layout.h"

namespace lorimer::campaign {

/// Where a user's set keeps a project's OSS-Fuzz directory: it is that directory, or holds one for each
/// project. Empty if it has none.
Path directory_in(const Path& set_folder, const std::string& project);

/// Copies the set and the sources of a prepared project. If what is frozen there is the same it stays,
/// with its builds. Returns the fingerprint.
std::string freeze(const Campaign& campaign, const SetId& id, const project::Layout& project);

/// Makes the builds that the batch's modes need, unless they are there.
void build_set(const Campaign& campaign, const SetId& id);

/// The files that count for a set: those of the project's libraries, as its coverage build saw them.
coverage::Scope scope_of(const SetLayout& set, const std::string& project);

}  // namespace lorimer::campaign
