// Which patch ends each failure that a trial met.
#pragma once

#include "measure/benchmark/series.h"
#include "measure/campaign/batch.h"

namespace lorimer::benchmark {

/// By the length of the shortest prefix of the series that stops a failure, when the first such input was
/// found.
std::map<size_t, double> first_triggers(const Series& series, const campaign::Campaign& campaign,
                                        const campaign::Trial& trial);

}  // namespace lorimer::benchmark
