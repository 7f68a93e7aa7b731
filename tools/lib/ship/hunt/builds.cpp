#include "ship/hunt/builds.h"

namespace lorimer::hunt {

std::vector<ossfuzz::Target> built_targets(const project::Layout& layout, const std::string& name,
                                           ossfuzz::BuildRequest request) {
  request.project = project::load_project(layout).name;
  request.source = layout.source();
  request.folder = layout.proof().parent_path() / name;
  std::string grounds = request.folder.string() + read_file(layout.origin());
  for (const Path& file : files_below(request.directory))
    grounds += file.lexically_relative(request.directory).string() + fingerprint(read_file(file));

  const Path stamp = request.folder / "built-from";
  if (fs::exists(stamp) && read_file(stamp) == fingerprint(grounds))
    return ossfuzz::targets_in(request.folder / "out");
  say("{}: making the {} build for {}", request.project, name_of(request.sanitizer), name_of(request.engine));
  std::vector<ossfuzz::Target> targets = ossfuzz::build(request);
  write_file(stamp, fingerprint(grounds));
  return targets;
}

Path sources_of(const ossfuzz::Target& target, const std::string& project) {
  return target.executable.parent_path().parent_path() / "src" / project;
}

}  // namespace lorimer::hunt
