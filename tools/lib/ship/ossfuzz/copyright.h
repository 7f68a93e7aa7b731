// The line above a file's licence. OSS-Fuzz wants Google's, and a project's own repository its own.
#pragma once

#include "prove/harness/description.h"

namespace lorimer::ossfuzz {

inline constexpr std::string_view kOssFuzzHolder = "Google LLC";

/// This year, or that of SOURCE_DATE_EPOCH.
int copyright_year();

/// Whether OSS-Fuzz asks a header of a file with this name.
bool needs_header(const Path& file);

/// What follows "Copyright " in the first line that has it. Empty if none does.
std::string copyright_of(std::string_view text);

/// The text of a C file, script or Dockerfile with the licence, and this holder in the place of OSS-Fuzz's.
/// Any other copyright stays as it is.
std::string with_header(const Path& file, std::string_view text, std::string_view holder = kOssFuzzHolder);

/// The text without the lines that name OSS-Fuzz's holder.
std::string without_copyright(std::string_view text);

/// Gives a header to each file below the folder that needs one. A harness's description follows its lines.
void add_headers(const Path& folder, std::string_view holder = kOssFuzzHolder);

}  // namespace lorimer::ossfuzz
