// The package that a failed build lacks, by the archives' own lists of files.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

/// For the likeliest cause in the log that a package holds, that is not the project's own, and whose package
/// is not among those `tried`. Empty if there is none.
std::string package_for(const project::Layout& layout, std::string_view log, const Strings& tried);

}  // namespace lorimer::prepare
