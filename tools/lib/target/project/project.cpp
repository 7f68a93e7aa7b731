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
  return flags;
}

}  // namespace lorimer::project
