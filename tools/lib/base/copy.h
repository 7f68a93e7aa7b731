#pragma once

#include "base/files.h"

namespace lorimer {

/// Keeps the files' times, on which builds depend. `to` may exist.
void copy_folder(const Path& from, const Path& to);

}  // namespace lorimer
