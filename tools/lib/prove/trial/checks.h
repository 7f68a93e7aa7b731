// The quiet failures: a harness that survives everything and still tests nothing, or not the same twice.
// Each check throws a Rejection, and may run further inputs.
#pragma once

#include "prove/trial/record.h"

namespace lorimer::trial {

/// The way in was called.
void check_entry_runs(const Record& record);

/// Documents of one length, with one trailer, make the project do different things.
void check_content_matters(const Record& record);

/// The harness goes on where the project accepts a sample. Passes when no valid document is known.
void check_samples_pass(const Record& record);

/// An input does the same after others as before them, but for what is initialised once.
void check_no_state_carried(const Record& record);

/// No finding lies in a call that has never once returned.
void check_findings_are_rare(const Record& record);

/// The calls that never ran although documents were accepted, if there are any.
std::optional<harness::Failure> dead_calls(const Record& record);

}  // namespace lorimer::trial
