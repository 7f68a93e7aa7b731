// The package that a failed build lacks, by the archives' own lists of files.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

/// For the last thing that the log says is missing, since earlier ones may be optional. Empty if no package
/// holds it, if it is the project's own, or if that package is among those `tried`.
std::string package_for(const project::Layout& layout, std::string_view log, const Strings& tried);

}  // namespace lorimer::prepare
