// What a project's own build options should be set to.
#pragma once

#include <optional>

#include "base/text.h"

namespace lorimer::prepare {

/// The value that an option of this name should have, if it matters: static libraries, no extras, and no part
/// that needs what is absent. `failures` are the logs of the builds that have failed so far.
std::optional<bool> wanted_value(const std::string& option, std::string_view failures);

}  // namespace lorimer::prepare
