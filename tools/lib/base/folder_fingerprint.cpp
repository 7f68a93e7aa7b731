#include "base/folder_fingerprint.h"

#include <fmt/format.h>

#include "base/text.h"

namespace lorimer {

std::string fingerprint_of(const Path& folder) {
  std::string listing;
  for (const Path& file : files_below(folder)) {
    listing += fmt::format("{} {}\n", fingerprint(read_file(file)), file.lexically_relative(folder).string());
  }
  return fingerprint(listing);
}

}  // namespace lorimer
