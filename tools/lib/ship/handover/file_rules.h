// What OSS-Fuzz's presubmit asks of a project directory's files.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::handover {

/// Each breach as "file: cause".
Strings file_breaches(const std::string& project, const Path& directory);

}  // namespace lorimer::handover
