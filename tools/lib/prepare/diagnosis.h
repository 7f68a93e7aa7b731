#pragma once

#include "base/text.h"

namespace lorimer::prepare {

/// What a build's log says is missing, such as "the header zlib.h".
Strings missing_dependencies(std::string_view log);

/// The same as a line to add to an error. Empty if the log names nothing.
std::string missing_dependency_advice(std::string_view log);

/// Lines for the start of a build that get it past complaints which GCC, or an older one, did not have.
Strings remedies(std::string_view log);

}  // namespace lorimer::prepare
