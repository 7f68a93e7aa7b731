// Why a build lacks something: a part of the project did not come with the sources, or a dependency is
// missing.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

/// A line to add to an error, with what a compiler's or build's `log` shows to be absent. Empty if nothing.
std::string absence_advice(const project::Layout& layout, std::string_view log);

}  // namespace lorimer::prepare
