#include "target/prepare/dependencies.h"

#include "base/letters.h"
#include "target/prepare/debian.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/suspects.h"
#include "target/project/origin.h"

namespace lorimer::prepare {
namespace {

constexpr size_t kMostPackages = 12;
constexpr size_t kMostSuspects = 5;

/// The places where compilers and build systems look by themselves, the surest first.
Strings patterns_for(const Missing& missing) {
  if (!is_plain(missing.name, "-+./")) return {};
  const std::string name =
      replace_all(replace_all(replace_all(missing.name, ".", "\\."), "+", "\\+"), "-", "[-_]");
  const std::string machine = "([a-z0-9_]+-linux-gnu[a-z]*/)?";
  const std::string library = fmt::format("usr/lib/{}(lib)?{}\\.(so|a)", machine, name);
  if (missing.kind == "the header") return {fmt::format("usr/include/{}{}", machine, name)};
  if (missing.kind == "the library") return {library};
  if (missing.kind == "the program") return {"usr/bin/" + name};
  if (missing.kind == "the file" && name.starts_with("usr/share/")) return {name};
  if (missing.kind == "the makefile's part") return {"usr/share/[^ ]*/" + name};
  if (missing.kind != "the package") return {};
  return {fmt::format("usr/(lib|share)/{}pkgconfig/{}\\.pc", machine, name),
          fmt::format("usr/(lib|share)/[^ ]*/{}-?config\\.cmake", name), library,
          fmt::format("usr/include/{0}/([^ ]*/)?{0}\\.h", name)};
}

/// A package with a file of that name would be another project's, or an older release of this one.
bool is_projects_own(const project::Layout& layout, const Missing& missing) {
  if (missing.kind == "the package") return same_name(missing.name, project::load_origin(layout).project);
  const std::string name = Path(missing.name).filename().string() + ".";
  return missing.kind == "the header" &&
         std::ranges::any_of(files_below(layout.source()), [&](const Path& file) {
           return (file.filename().string() + ".").starts_with(name);
         });
}

std::string holder_of(const Missing& missing) {
  for (const std::string& pattern : patterns_for(missing)) {
    const Strings packages = packages_with_file(pattern);
    // Variants and older versions have longer names.
    if (!packages.empty()) return std::ranges::min(packages, {}, &std::string::size);
  }
  return "";
}

}  // namespace

std::string package_for(const project::Layout& layout, std::string_view log, const Strings& tried) {
  std::vector<Missing> suspects = suspects_in(log);
  std::erase_if(suspects, [&](const Missing& one) { return is_projects_own(layout, one); });
  suspects.resize(tried.size() < kMostPackages ? std::min(suspects.size(), kMostSuspects) : 0);
  for (const Missing& missing : suspects) {
    if (std::string package = holder_of(missing); !package.empty() && !contains(tried, package))
      return package;
  }
  return "";
}

}  // namespace lorimer::prepare
