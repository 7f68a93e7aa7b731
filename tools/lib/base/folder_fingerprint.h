#pragma once

#include "base/files.h"

namespace lorimer {

/// Of the names and contents of the files below it. Batches store it, so it must not change.
std::string fingerprint_of(const Path& folder);

}  // namespace lorimer
