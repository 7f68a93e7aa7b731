#include "target/prepare/uncompiled.h"

#include <set>

#include "base/letters.h"
#include "target/prepare/build.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/units.h"

namespace lorimer::prepare {
namespace {

constexpr uintmax_t kBytesForOneLeftOut = 10;

/// The log names a file where it has an error, or includes a header that has one.
bool is_complained_of(const Path& file, const Strings& log) {
  const std::string place = file.filename().string() + ":";
  return std::ranges::any_of(log, [&](const std::string& line) {
    return has_text(line, place) &&
           (has_text(line, " error: ") || line.starts_with("In file included from "));
  });
}

}  // namespace

Strings dispensable_failures(const project::Layout& layout) {
  const Strings log = lines_of(build_log(layout));
  std::set<Path> compiled;
  std::set<Path> failed;
  for (const CompilerCall& call : compiler_calls(layout)) {
    for (const Path& file : contains(call.arguments, "-c") ? call.sources() : std::vector<Path>()) {
      const Path relative = file.lexically_relative(layout.tree(project::Variant::kAddress));
      if (!fs::exists(file) || is_peripheral(relative) || names_client(relative)) continue;
      const Path object = call.output().empty() ? call.folder / file.stem().concat(".o") : call.output();
      (!fs::exists(object) && is_complained_of(file, log) ? failed : compiled).insert(file);
    }
  }
  uintmax_t kept = 0;
  for (const Path& file : compiled) kept += fs::file_size(file);
  uintmax_t lost = 0;
  Strings names;
  for (const Path& file : failed) {
    const std::string name = file.filename();
    const auto is_namesake = [&](const Path& other) { return other.filename() == name; };
    if (!is_plain(name, "-+.") || std::ranges::any_of(compiled, is_namesake)) return {};
    lost += fs::file_size(file);
    add_once(names, name);
  }
  return lost * kBytesForOneLeftOut <= kept ? names : Strings();
}

}  // namespace lorimer::prepare
