// Debian's packages. Sources come through a private apt state, made from the machine's own list of
// archives and kept in the user's cache: no mirror is named, and the system's set-up stays untouched.
#pragma once

#include "target/project/recipe.h"

namespace lorimer::prepare {

/// Unpacks the preferred version, or else another that is listed, and returns the one taken. The `options`
/// are dpkg-source's.
std::string unpack_debian_source(const project::DebianSource& source, const Path& destination,
                                 const Strings& options = {});

/// The binary packages that hold a file whose path, without the first slash, matches the extended regular
/// expression in either case.
Strings packages_with_file(const std::string& pattern);

/// Installs those that are missing, or throws with the command that would.
void install_packages(const Strings& packages);

}  // namespace lorimer::prepare
