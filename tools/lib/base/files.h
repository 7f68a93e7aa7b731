// Files and folders. Outputs appear whole or not at all, since Make takes any file for a finished one.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lorimer {

namespace fs = std::filesystem;
using Path = fs::path;

std::string read_file(const Path& file);

/// Writes beside the file and renames. Missing folders are made.
void write_file(const Path& file, std::string_view content);

/// Keeps the file's time when its content is already right, so that Make redoes nothing.
void write_if_changed(const Path& file, std::string_view content);

/// What `-o` means: an empty path is standard output.
void write_output(const Path& file, std::string_view content);

/// Adds one line to a journal.
void append_line(const Path& file, std::string_view line);

/// The regular files at any depth below a folder, sorted. None if the folder is missing.
std::vector<Path> files_below(const Path& folder);

/// A file or folder that ships with Lorimer, such as "configs/defaults.yaml".
Path resource(const Path& relative);

/// Another of Lorimer's executables.
Path tool_path(std::string_view name);

/// A folder that is removed with this object, unless it was committed.
class Scratch {
 public:
  /// In the system's temporary folder.
  Scratch();
  /// At `folder`, emptied first: what a killed run left there goes.
  explicit Scratch(const Path& folder);
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

  /// Puts the folder in the place of `destination`, which must be on the same file system.
  void commit(const Path& destination) const;

 private:
  Path path_;
};

}  // namespace lorimer
