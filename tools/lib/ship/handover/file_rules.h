// What OSS-Fuzz's presubmit asks of a project directory's files.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::handover {

/// Of OSS-Fuzz's largest project directory. Its median is 4.
inline constexpr size_t kMostFiles = 54;

/// Without the hidden ones of an editor or a repository.
size_t count_files(const Path& directory);

/// Each breach as "file: cause".
Strings file_breaches(const std::string& project, const Path& directory);

}  // namespace lorimer::handover
