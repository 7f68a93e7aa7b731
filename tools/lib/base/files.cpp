#include "base/files.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

#include "base/error.h"

namespace lorimer {
namespace {

void put(const Path& file, std::string_view content, std::ios::openmode mode) {
  if (file.has_parent_path()) fs::create_directories(file.parent_path());
  std::ofstream stream(file, std::ios::binary | mode);
  stream << content;
  stream.close();
  if (!stream) throw Error("{}: cannot write: {}", file.string(), std::strerror(errno));
}

Path executable_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace

std::string read_file(const Path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error("{}: cannot read: {}", file.string(), std::strerror(errno));
  if (fs::is_directory(file)) throw Error("{}: cannot read: it is a folder", file.string());
  std::ostringstream content;
  content << stream.rdbuf();
  return std::move(content).str();
}

void write_file(const Path& file, std::string_view content) {
  if (fs::is_character_file(file) || fs::is_fifo(file)) return put(file, content, std::ios::trunc);
  const Path partial = file.parent_path() / fmt::format(".{}.{}.part", file.filename().string(), gettid());
  try {
    put(partial, content, std::ios::trunc);
    fs::rename(partial, file);
  } catch (const std::exception&) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
}

void write_if_changed(const Path& file, std::string_view content) {
  if (!fs::exists(file) || read_file(file) != content) write_file(file, content);
}

void write_output(const Path& file, std::string_view content) {
  if (file.empty()) {
    fmt::print("{}", content);
  } else {
    write_file(file, content);
  }
}

void append_line(const Path& file, std::string_view line) {
  put(file, fmt::format("{}\n", line), std::ios::app);
}

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    std::error_code broken_link;
    if (entry.is_regular_file(broken_link)) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

// Executables lie in <root>/build/<folder>/, in a checkout and in an installation alike.
Path resource(const Path& relative) {
  return executable_folder().parent_path().parent_path() / relative;
}

Path tool_path(std::string_view name) {
  return executable_folder().parent_path() / "bin" / name;
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "lorimer-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("{}: cannot create: {}", pattern, std::strerror(errno));
  path_ = pattern;
}

Scratch::Scratch(const Path& folder) : path_(fs::absolute(folder)) {
  fs::remove_all(path_);
  fs::create_directories(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Scratch::commit(const Path& destination) const {
  fs::remove_all(destination);
  fs::rename(path_, destination);
}

}  // namespace lorimer
