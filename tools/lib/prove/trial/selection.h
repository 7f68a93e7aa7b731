// Which of a trial's inputs are worth keeping.
#pragma once

#include "prove/trial/record.h"

namespace lorimer::trial {

/// The pool's inputs, minimised by coverage: the shortest for each thing reached, default choices first.
Strings select_seeds(const Record& record);

/// Few inputs, of any origin, that reach every edge that the trial reached.
Strings select_covering(const Record& record);

}  // namespace lorimer::trial
