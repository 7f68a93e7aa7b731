#pragma once

#include "ship/ossfuzz/directory.h"

namespace lorimer::hunt {

/// The targets of an OSS-Fuzz directory on the present sources. They are kept in build/<name>/, and built
/// again only when something has changed.
std::vector<ossfuzz::Target> built_targets(const project::Layout& layout, const std::string& name,
                                           ossfuzz::BuildRequest request);

/// Where such a build had the project's sources.
Path sources_of(const ossfuzz::Target& target, const std::string& project);

}  // namespace lorimer::hunt
