#include "target/prepare/dependencies.h"

#include <regex>

#include "base/letters.h"
#include "target/prepare/debian.h"
#include "target/prepare/diagnosis.h"

namespace lorimer::prepare {
namespace {

constexpr size_t kMostPackages = 12;
constexpr size_t kLinesOfAFailure = 10;

/// The places where compilers and build systems look by themselves, the surest first.
Strings patterns_for(const Missing& missing) {
  if (!is_plain(missing.name, "-+./")) return {};
  const std::string name = replace_all(replace_all(missing.name, ".", "\\."), "+", "\\+");
  const std::string machine = "([a-z0-9_]+-linux-gnu[a-z]*/)?";
  const std::string library = fmt::format("usr/lib/{}(lib)?{}\\.(so|a)", machine, name);
  if (missing.kind == "the header") return {fmt::format("usr/include/{}{}", machine, name)};
  if (missing.kind == "the library") return {library};
  if (missing.kind == "the program") return {"usr/bin/" + name};
  if (missing.kind == "the file" && name.starts_with("usr/share/")) return {name};
  if (missing.kind != "the package") return {};
  return {fmt::format("usr/(lib|share)/{}pkgconfig/{}\\.pc", machine, name),
          fmt::format("usr/(lib|share)/[^ ]*/{}-?config\\.cmake", name), library};
}

/// A configure script words its errors freely, but not the check that failed just before.
std::optional<Missing> last_missing(std::string_view log) {
  static const std::regex failed_check(
      R"(checking (for )?(([\w/.+-]+\.h)( presence)?|\w+ in -l([\w.+-]+))\.\.\. no)");
  const size_t error = log.rfind("\nconfigure: error: ");
  const std::string check = error == std::string::npos ? "" : trim(last_lines(log.substr(0, error), 1));
  if (std::smatch match; std::regex_match(check, match, failed_check))
    return match[3].matched ? Missing{"the header", match[3]} : Missing{"the library", match[5]};
  std::vector<Missing> all = missing_things(log);
  // Scripts go on without many a program.
  const std::string end = last_lines(log, kLinesOfAFailure);
  std::erase_if(all, [&](const Missing& one) {
    return one.kind == "the program" && !contains(missing_names(end), one.name);
  });
  return all.empty() ? std::nullopt : std::optional(all.back());
}

/// A package with a file of that name would be another project's, or an older release of this one.
bool is_projects_own(const project::Layout& layout, const Missing& missing) {
  const std::string name = Path(missing.name).filename().string() + ".";
  return missing.kind == "the header" &&
         std::ranges::any_of(files_below(layout.source()), [&](const Path& file) {
           return (file.filename().string() + ".").starts_with(name);
         });
}

}  // namespace

std::string package_for(const project::Layout& layout, std::string_view log, const Strings& tried) {
  const std::optional<Missing> missing = last_missing(log);
  if (!missing || tried.size() >= kMostPackages || is_projects_own(layout, *missing)) return "";
  for (const std::string& pattern : patterns_for(*missing)) {
    const Strings packages = packages_with_file(pattern);
    if (packages.empty()) continue;
    // Variants and older versions have longer names.
    const std::string package = std::ranges::min(packages, {}, &std::string::size);
    return contains(tried, package) ? "" : package;
  }
  return "";
}

}  // namespace lorimer::prepare
