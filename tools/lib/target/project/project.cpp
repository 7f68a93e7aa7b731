#include "target/project/project.h"

#include "base/json.h"
#include "target/project/standard_headers.h"

namespace lorimer::project {

Project load_project(const Layout& layout) {
  return load<Project>(layout.project());
}

Strings client_flags(const Project& project, const Path& tree) {
  Strings flags;
  for (const std::string& folder : project.include_dirs) {
    flags.push_back(include_option(tree / folder) + (tree / folder).lexically_normal().string());
  }
  for (const std::string& define : project.defines) flags.push_back("-D" + define);
  if (project.is_cxx() && !project.standard.empty()) flags.push_back("-std=" + project.standard);
  return flags;
}

Strings link_arguments(const Project& project, const Path& tree) {
  Strings arguments;
  for (const std::string& library : project.libraries) arguments.push_back(tree / library);
  arguments.emplace_back("-Wl,--no-whole-archive");
  append(arguments, project.link_flags);
  if (project.has_cxx) append(arguments, {"-lstdc++", "-fsanitize-link-c++-runtime"});
  return arguments;
}

}  // namespace lorimer::project
