#pragma once

#include "base/files.h"

namespace lorimer::prepare {

/// Unpacks a zip file, or a tar file however compressed, into the new `folder`. Returns the top of the
/// sources.
Path unpack(const Path& archive, const Path& folder);

}  // namespace lorimer::prepare
