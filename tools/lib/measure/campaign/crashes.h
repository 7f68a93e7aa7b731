#pragma once

#include "measure/campaign/batch.h"
#include "prove/trial/fault.h"

namespace lorimer::campaign {

inline const std::string kNotReproduced = "not reproduced";

/// How a libFuzzer target fails on an input, without symbols. If it does not, the kind is kNotReproduced.
trial::Fault replay_crash(const Path& executable, const Path& input);

/// Replays a target's crashing inputs in its libFuzzer build, and groups them by kind and place. Hangs
/// form one group without a replay, and so do the crashes that there is no time for.
std::vector<CrashGroup> group_crashes(const Campaign& campaign, const TrialId& id,
                                      const TargetResult& target);

}  // namespace lorimer::campaign
