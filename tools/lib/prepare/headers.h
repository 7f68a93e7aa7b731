#pragma once

#include "project/project.h"

namespace lorimer::prepare {

/// The project's files that its headers consist of. Throws unless the headers compile together.
Strings public_files(const project::Layout& layout, const project::Project& project);

}  // namespace lorimer::prepare
