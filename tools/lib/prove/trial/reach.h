#pragma once

#include "prove/coverage/coverage.h"
#include "prove/trial/target.h"

namespace lorimer::trial {

/// What the harness reaches in the project on these inputs. The totals are the same for every harness.
coverage::Measured measure_coverage(const Target& target, const std::vector<Path>& inputs);

}  // namespace lorimer::trial
