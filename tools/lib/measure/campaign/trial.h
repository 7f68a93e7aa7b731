// One trial: every target of a set is fuzzed for its share of the time, then all that was found is measured.
#pragma once

#include "measure/campaign/batch.h"

namespace lorimer::campaign {

/// Does what is left of the trial and writes its result. Returns nothing if it had to stop at `pause_at`.
std::optional<Trial> run_trial(const Campaign& campaign, const TrialId& id,
                               fuzzing::Clock::time_point pause_at);

/// Measures a trial that was interrupted, as far as it got. Leaves one that is running or has a result.
void measure_if_interrupted(const Campaign& campaign, const TrialId& id);

}  // namespace lorimer::campaign
