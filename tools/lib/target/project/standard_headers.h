// The C library's headers that any harness may need, and that a project's own must not hide.
#pragma once

#include "base/files.h"

namespace lorimer::project {

bool is_standard_header(const Path& name);

/// "-I", or "-idirafter" for a folder that holds a header named like a standard one.
std::string include_option(const Path& folder);

}  // namespace lorimer::project
