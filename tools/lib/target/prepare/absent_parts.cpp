#include "target/prepare/absent_parts.h"

#include "target/prepare/diagnosis.h"
#include "target/prepare/file_kinds.h"
#include "target/project/origin.h"

namespace lorimer::prepare {
namespace {

Strings empty_submodules(const Path& source) {
  Strings empty;
  if (!fs::exists(source / ".gitmodules")) return empty;
  for (const std::string& line : lines_of(read_file(source / ".gitmodules"))) {
    const size_t equals = line.find('=');
    if (equals == std::string::npos || trim(line.substr(0, equals)) != "path") continue;
    const std::string folder = trim(line.substr(equals + 1));
    if (!fs::exists(source / folder) || fs::is_empty(source / folder)) empty.push_back(folder);
  }
  return empty;
}

/// The first of the `missing` files that lies in the folder's repository, or in the folder above it.
std::string outside_advice(const project::Origin& origin, const Strings& missing) {
  if (origin.kind != project::SourceKind::kFolder || missing.empty()) return "";
  Path top = Path(origin.location).parent_path();
  for (Path rest = origin.subfolder; rest.has_parent_path(); rest = rest.parent_path())
    top = top.parent_path();
  const std::vector<Path> others = origin.subfolder.empty() ? std::vector<Path>() : files_below(top);
  for (const std::string& name : missing) {
    const Path direct = (Path(origin.location) / name).lexically_normal();
    const auto is_meant = [&](const Path& file) {
      return file.string().ends_with("/" + name) && !is_below(file, origin.location);
    };
    if ((name.starts_with("../") && fs::exists(direct)) || std::ranges::any_of(others, is_meant))
      return fmt::format("\n{} lies outside SOURCE. Give SOURCE={} instead.", name,
                         shell_quote(top.string()));
  }
  return "";
}

}  // namespace

std::string absence_advice(const project::Layout& layout, std::string_view log) {
  std::string advice = outside_advice(project::load_origin(layout), missing_names(log));
  if (!advice.empty()) return advice;
  const Strings empty = empty_submodules(layout.source());
  if (empty.empty()) return missing_dependency_advice(log);
  advice = fmt::format("\nEmpty submodules: {}. Run `git submodule update --init --recursive` in SOURCE.",
                       join(empty, ", "));
  // One that the log does not name may hold only tests.
  const bool named = std::ranges::any_of(empty, [&](const std::string& one) { return has_text(log, one); });
  return named ? advice : advice + missing_dependency_advice(log);
}

}  // namespace lorimer::prepare
