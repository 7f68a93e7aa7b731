#pragma once

#include "campaign/batch.h"

namespace lorimer::campaign {

/// Replays a target's crashing inputs in its libFuzzer build, and groups them by kind and place. Hangs
/// form one group without a replay, and so do the crashes that there is no time for.
std::vector<CrashGroup> group_crashes(const Campaign& campaign, const TrialId& id,
                                      const TargetResult& target);

}  // namespace lorimer::campaign
