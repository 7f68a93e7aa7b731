#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

/// In lower case, and without digits.
Strings words_in(std::string_view text) {
  return split(lower(text), "/_-+. 0123456789");
}

}  // namespace

bool has_word(std::string_view text, std::string_view words) {
  const Strings present = words_in(text);
  for (const std::string& wanted : split(words)) {
    const auto matches = [&](const std::string& word) {
      return wanted.ends_with("*") ? word.starts_with(wanted.substr(0, wanted.size() - 1)) : word == wanted;
    };
    if (std::any_of(present.begin(), present.end(), matches)) return true;
  }
  return false;
}

bool is_off_limits(const Path& file) {
  return contains(file, "debian") || contains(file, ".pc") || has_text(lower(file.string()), "fuzz") ||
         has_word(file.string(), "crash* regression* reproducer* repro cve poc pocs leak leaks oom afl");
}

bool names_client(const Path& path) {
  return has_word(
             path.string(),
             "test* unittest* example* sample samples demo demos bench* fixture* regress checks specs") ||
         contains(path, "t");
}

bool is_example(const Path& file) {
  return has_word(file.string(), "example* sample samples demo demos") && !has_word(file.string(), "test*") &&
         !is_off_limits(file) && !in_bundled_folder(file);
}

bool in_bundled_folder(const Path& file) {
  return has_word(file.parent_path().string(),
                  "third thirdparty rdparty vendor* deps extern external subprojects gnu gnulib");
}

bool is_peripheral(const Path& file) {
  return in_client_folder(file) || in_bundled_folder(file) ||
         has_word(file.parent_path().string(), "contrib doc docs bindings python java perl ruby cmake") ||
         has_word(file.string(), "win windows msvc mingw vms amiga msdos android macos darwin");
}

bool same_name(const std::string& first, const std::string& second) {
  const auto core = [](const std::string& name) {
    const std::string letters = join(words_in(name), "");
    return letters.starts_with("lib") ? letters.substr(3) : letters;
  };
  return core(first) == core(second);
}

bool is_below(const Path& path, const Path& folder) {
  const Path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

std::string folder_of(const Path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

bool is_file_metadata(const Path& file) {
  return file.filename().string().starts_with("._") || std::count(file.begin(), file.end(), "__MACOSX") > 0;
}

bool is_cxx_source(const Path& file) {
  return contains(split(".cc .cpp .cxx .C"), file.extension().string());
}

bool is_source(const Path& file, bool or_cxx) {
  return file.extension() == ".c" || (or_cxx && is_cxx_source(file));
}

bool is_header(const Path& file, bool or_cxx) {
  return file.extension() == ".h" || (or_cxx && contains(split(".hpp .hh .hxx .h++"), file.extension()));
}

std::vector<Path> relative_files(const Path& root) {
  std::vector<Path> files = files_below(root);
  for (Path& file : files) file = file.lexically_relative(root);
  std::erase_if(files, is_file_metadata);
  return files;
}

}  // namespace lorimer::prepare
