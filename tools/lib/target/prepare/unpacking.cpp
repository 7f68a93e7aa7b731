#include "target/prepare/unpacking.h"

#include "base/error.h"
#include "base/process.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {

Path unpack(const Path& archive, const Path& folder) {
  fs::create_directories(folder);
  // Neither program writes outside the folder.
  Strings arguments =
      split(lower(archive.extension().string()) == ".zip" ? "unzip -q -o" : "tar --no-same-owner -xf");
  arguments.push_back(archive);
  if (const Outcome outcome = run({.arguments = arguments, .folder = folder}); !outcome.ok()) {
    throw Error("{}: not a folder, nor a whole tar or zip file:\n{}", archive.string(),
                last_lines(outcome.err, 5));
  }
  std::vector<Path> tops;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (!is_file_metadata(entry.path().filename())) tops.push_back(entry.path());
  }
  if (tops.empty()) throw Error("{}: the archive is empty", archive.string());
  return tops.size() == 1 && fs::is_directory(fs::symlink_status(tops[0])) ? tops[0] : folder;
}

}  // namespace lorimer::prepare
