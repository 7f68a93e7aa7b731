#include "prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

Strings words_in(const Path& path) {
  return split(lower(path.string()), "/_-. 0123456789");
}

bool any_starts_with(const Strings& words, const Strings& beginnings) {
  return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
    return std::any_of(beginnings.begin(), beginnings.end(),
                       [&](const std::string& beginning) { return word.starts_with(beginning); });
  });
}

bool any_is(const Strings& words, const Strings& known) {
  return std::find_first_of(words.begin(), words.end(), known.begin(), known.end()) != words.end();
}

}  // namespace

bool is_off_limits(const Path& file) {
  static const Strings beginnings = split("crash regression reproducer");
  static const Strings names = split("cve poc pocs repro leak leaks oom afl");
  const Strings words = words_in(file);
  return *file.begin() == "debian" || contains(file, ".pc") || has_text(lower(file.string()), "fuzz") ||
         any_starts_with(words, beginnings) || any_is(words, names);
}

bool in_client_folder(const Path& file) {
  static const Strings beginnings = split("test example sample demo bench fixture unittest regress");
  static const Strings names = split("t check checks spec specs");
  const Strings words = words_in(file.parent_path());
  return any_starts_with(words, beginnings) || any_is(words, names);
}

bool in_side_folder(const Path& file) {
  static const Strings names = split(
      "contrib third thirdparty rdparty vendor deps extern external subprojects doc docs man win windows "
      "msvc mingw vms os amiga dos msdos android ios macos bindings python java perl ruby");
  return any_is(words_in(file.parent_path()), names);
}

bool is_below(const Path& path, const Path& folder) {
  const Path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

std::vector<Path> project_files(const Path& root) {
  std::vector<Path> files;
  for (const Path& file : files_below(root)) {
    Path relative = file.lexically_relative(root);
    if (!is_off_limits(relative)) files.push_back(std::move(relative));
  }
  return files;
}

}  // namespace lorimer::prepare
