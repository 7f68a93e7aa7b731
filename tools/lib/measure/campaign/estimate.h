#pragma once

#include "measure/campaign/settings.h"

namespace lorimer::campaign {

/// The jobs, core-hours and wall time that a batch will take, in a few lines. `cores` are this machine's.
std::string estimate(const Settings& settings, const Path& workdir, int cores);

}  // namespace lorimer::campaign
