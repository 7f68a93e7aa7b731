#include "target/prepare/uncompiled.h"

#include <set>

#include "base/letters.h"
#include "base/process.h"
#include "target/prepare/build.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

constexpr uintmax_t kBytesForOneLeftOut = 10;
constexpr std::string_view kSkipping = "export WRAPPER_SKIP+=";

/// The log names a file where it has an error, or includes a header that has one.
bool is_complained_of(const Path& file, const Strings& log) {
  const std::string place = file.filename().string() + ":";
  return std::ranges::any_of(log, [&](const std::string& line) {
    return has_text(line, place) &&
           (has_text(line, " error: ") || line.starts_with("In file included from "));
  });
}

}  // namespace

std::string skipping(const Strings& names) {
  return std::string(kSkipping) + shell_quote(" " + join(names, " "));
}

Strings skipped_in(const std::string& build) {
  Strings names;
  for (const std::string& line : lines_of(build)) {
    if (line.starts_with(kSkipping)) append(names, split(line.substr(kSkipping.size()), "' "));
  }
  return names;
}

std::vector<Path> own_sources(const project::Layout& layout, const CompilerCall& call) {
  std::vector<Path> files = call.sources();
  std::erase_if(files, [&](const Path& file) {
    const Path relative = file.lexically_relative(layout.tree(project::Variant::kAddress));
    return !fs::exists(file) || is_peripheral(relative) || names_client(relative);
  });
  return files;
}

Strings dispensable_failures(const project::Layout& layout) {
  const Strings log = lines_of(build_log(layout));
  std::set<Path> compiled;
  std::set<Path> failed;
  for (const CompilerCall& call : compiler_calls(layout)) {
    for (const Path& file :
         contains(call.arguments, "-c") ? own_sources(layout, call) : std::vector<Path>()) {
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
