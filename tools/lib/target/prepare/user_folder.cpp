#include "target/prepare/user_folder.h"

#include <fstream>

#include "target/prepare/file_kinds.h"
#include "target/project/layout.h"

namespace lorimer::prepare {
namespace {

constexpr size_t kMostFiles = 200'000;
constexpr uintmax_t kLargestRead = 64 << 20;

bool is_compiled(const Path& file) {
  std::array<char, 4> magic{};
  std::ifstream(file).read(magic.data(), magic.size());
  return std::string_view(magic.data(), magic.size()) == "\177ELF";
}

bool is_generated_folder(const Path& folder) {
  static const Strings names = split(".git .hg .svn .libs .deps CMakeFiles autom4te.cache");
  const project::Layout results(folder);
  if (contains(names, folder.filename().string())) return true;
  if (fs::exists(results.origin()) && fs::exists(results.recipe())) return true;
  const auto holds = [&](const char* name) { return fs::exists(folder / name); };
  return (holds("CMakeCache.txt") && !holds("CMakeLists.txt")) || holds("meson-private");
}

bool is_generated_file(const Path& file, const Path& name) {
  static const Strings names = split(".git CMakeCache.txt config.status config.cache config.log");
  static const Strings extensions = split(".o .lo .la .a .so .d .gch .gcda .gcno");
  if (contains(names, name.filename().string())) return true;
  const Path stem = file.parent_path() / file.stem();
  // Among tests, a compiled file may be a sample, unless its source lies beside it.
  if (in_client_folder(name) && !fs::exists(stem.string() + ".c")) return false;
  if (contains(extensions, name.extension().string())) return true;
  return (!name.has_extension() || has_text(name.filename().string(), ".so.")) && is_compiled(file);
}

}  // namespace

std::string file_id(const Path& file) {
  const uintmax_t size = fs::file_size(file);
  if (size <= kLargestRead) return fingerprint(read_file(file));
  return fingerprint(fmt::format("{} {}", size, fs::last_write_time(file).time_since_epoch().count()));
}

UserFolder::UserFolder(const Path& root, const Path& results, const Path& workdir)
    : root_(root), skipped_{root, results} {
  if (is_below(root, results)) {
    throw Error("{}: the source lies in the project's work directory; choose another WORKDIR", root.string());
  }
  if (!workdir.empty()) skipped_.insert(fs::weakly_canonical(fs::absolute(workdir) / "x").parent_path());
  scan(root, "");
  if (entries_.empty()) throw Error("{}: the folder is empty", root.string());
}

void UserFolder::scan(const Path& folder, const Path& name) {
  std::set<Path> children;
  for (const auto& child : fs::directory_iterator(folder)) children.insert(child.path());
  for (const Path& child : children) {
    const Path child_name = name / child.filename();
    std::error_code dangling;
    const Path real = fs::canonical(child, dangling);
    if (dangling || is_file_metadata(child_name)) continue;
    const bool is_folder = fs::is_directory(real);
    if (is_folder ? is_generated_folder(real)
                  : !fs::is_regular_file(real) || is_generated_file(real, child_name)) {
      continue;
    }
    if (fs::is_symlink(child) && is_below(real, root_)) {
      entries_.push_back({child_name, real, real.lexically_relative((root_ / child_name).parent_path())});
    } else if (!is_folder) {
      entries_.push_back({child_name, real, {}});
    } else if (!is_below(root_, real) && skipped_.insert(real).second) {
      const size_t before = entries_.size();
      scan(real, child_name);
      if (entries_.size() == before && fs::is_empty(real)) entries_.push_back({child_name, real, {}});
    }
    if (entries_.size() > kMostFiles) {
      throw Error("{}: more than {} files; give the folder of one project", root_.string(), kMostFiles);
    }
  }
}

std::string UserFolder::content_id() const {
  std::string listing;
  for (const Entry& entry : entries_) {
    listing += entry.name.string() + entry.link_target.string();
    if (fs::is_regular_file(entry.file)) listing += file_id(entry.file);
  }
  return "files-" + fingerprint(listing);
}

void UserFolder::copy_to(const Path& destination) const {
  for (const Entry& entry : entries_) {
    const Path copy = destination / entry.name;
    fs::create_directories(copy.parent_path());
    if (!entry.link_target.empty()) {
      fs::create_symlink(entry.link_target, copy);
    } else if (fs::is_directory(entry.file)) {
      fs::create_directory(copy);
    } else {
      fs::copy_file(entry.file, copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
      // Make and the autotools go by these times.
      fs::last_write_time(copy, fs::last_write_time(entry.file));
    }
  }
}

}  // namespace lorimer::prepare
