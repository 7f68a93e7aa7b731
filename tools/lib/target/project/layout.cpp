#include "target/project/layout.h"

namespace lorimer::project {

Layout Layout::around(const Path& file) {
  for (Path folder = fs::absolute(file).lexically_normal(); folder.has_relative_path();
       folder = folder.parent_path()) {
    Layout layout(folder);
    if (fs::exists(layout.project())) return layout;
  }
  throw Error("{}: not inside a work directory: no folder above it has a project.json", file.string());
}

}  // namespace lorimer::project
