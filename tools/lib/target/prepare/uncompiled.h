// The last remedy for a build: a library without the few files that clang refuses.
#pragma once

#include "base/text.h"
#include "target/prepare/units.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

/// The names of the project's own source files that the last build failed to compile. None if they are too
/// much of its code to do without, or if another file has the same name.
Strings dispensable_failures(const project::Layout& layout);

/// The line of a build that does without the files, and the files that a build's lines name so.
std::string skipping(const Strings& names);
Strings skipped_in(const std::string& build);

/// The project's own source files, without those of its clients, that the call names.
std::vector<Path> own_sources(const project::Layout& layout, const CompilerCall& call);

}  // namespace lorimer::prepare
