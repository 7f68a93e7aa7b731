#pragma once

#include "campaign/batch.h"

namespace lorimer::campaign {

/// Replays a target's crashing inputs in its libFuzzer build, and groups them by kind and place.
std::vector<CrashGroup> group_crashes(const Campaign& campaign, const SetId& set, const std::string& target,
                                      std::vector<Path> inputs);

}  // namespace lorimer::campaign
