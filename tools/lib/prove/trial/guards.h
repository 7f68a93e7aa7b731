// Which calls of a harness follow a success, found by experiment, for code that came without a program.
#pragma once

#include "prove/harness/description.h"
#include "target/project/layout.h"

namespace lorimer::trial {

/// Sets `after_success` of the calls that no meaningless document leads to. Throws a Rejection if the source
/// does not build.
void find_guarded_calls(const project::Layout& layout, const std::string& source,
                        harness::Description& description);

}  // namespace lorimer::trial
