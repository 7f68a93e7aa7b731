#include "ship/hunt/builds.h"

#include "base/copy.h"
#include "base/folder_fingerprint.h"
#include "base/json.h"
#include "base/template.h"

namespace lorimer::hunt {
namespace {

/// Where an allocation fails, the library owes no right answer.
std::string without_checks(const std::string& code) {
  const std::string opening = "static void fuzz_expect(FuzzBytes wanted, const char *otherwise) {";
  return replace_all(code, opening, opening + " return;");
}

}  // namespace

std::vector<ossfuzz::Target> built_targets(const project::Layout& layout, const std::string& name,
                                           ossfuzz::BuildRequest request) {
  request.project = project::load_project(layout).name;
  request.source = layout.source();
  request.folder = layout.proof().parent_path() / name;
  const std::string grounds =
      fingerprint(request.folder.string() + read_file(layout.origin()) + fingerprint_of(request.directory));

  const Path stamp = request.folder / "built-from";
  if (fs::exists(stamp) && read_file(stamp) == grounds) return ossfuzz::targets_in(request.folder / "out");
  say("{}: building {}", request.project, name);
  std::vector<ossfuzz::Target> targets = ossfuzz::build(request);
  write_file(stamp, grounds);
  return targets;
}

std::vector<ossfuzz::Target> targets_under(const project::Layout& layout, Lens lens, const Path& directory,
                                           const std::string& purpose) {
  const std::string name = purpose + "-" + name_of(lens);
  if (lens != Lens::kAllocation) {
    return built_targets(
        layout, name, {.directory = directory, .sanitizer = value_named<ossfuzz::Sanitizer>(name_of(lens))});
  }
  const Scratch scratch(layout.scratch(name));
  const Path copy = scratch / "directory";
  copy_folder(directory, copy);
  for (const Path& file : files_below(copy)) {
    if (file.string().ends_with("_fuzzer.c")) write_file(file, with_failing_allocations(read_file(file)));
    if (file.extension() == ".h") write_file(file, without_checks(read_file(file)));
  }
  std::vector<ossfuzz::Target> targets = built_targets(layout, name, {.directory = copy});
  // What an error path loses may be the harness's to release.
  for (ossfuzz::Target& target : targets) target.libfuzzer_flags.emplace_back("-detect_leaks=0");
  return targets;
}

std::string with_failing_allocations(const std::string& harness) {
  return render("oss-fuzz-templates/failing-allocations.c", {{"harness", without_checks(harness)}});
}

Path sources_of(const ossfuzz::Target& target, const std::string& project) {
  return target.executable.parent_path().parent_path() / "src" / project;
}

}  // namespace lorimer::hunt
