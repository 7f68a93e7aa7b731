// Which options an application may be started with.
#pragma once

#include "learn/flow/api.h"

namespace lorimer::rules {

/// Those of the options that `main` knows whose names say that they only change what it prints.
Strings harmless_options(const flow::Api& api, const std::string& main);

}  // namespace lorimer::rules
