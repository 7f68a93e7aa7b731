// Which of a trial's inputs are worth keeping.
#pragma once

#include "prove/trial/record.h"

namespace lorimer::trial {

/// The pool's inputs, minimised by coverage: the shortest for each thing reached, default choices first.
Strings select_seeds(const Record& record);

/// Few inputs, of any origin, that reach every edge that the trial reached.
Strings select_covering(const Record& record);

/// For each call of the project the input that makes it and runs least, and the empty document with many
/// choices. Whatever data the harness itself gives the project, these give it too.
Strings select_plainest(const Record& record);

/// The empty input, if it runs most of the edges that any input does, as where a library first sets much up.
Strings select_empty_if_it_does_much(const Record& record);

}  // namespace lorimer::trial
