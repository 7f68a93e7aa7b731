// Callbacks, as routines of the program.
#pragma once

#include "learn/protocol/setting.h"

namespace lorimer::protocol {

/// Adds the routine that the hypothesis describes, and returns its address. It is named after its type, or
/// else after the parameter.
program::Expression stub_for(Setting& setting, const facts::Variable& parameter,
                             const contracts::Hypothesis& callback);

}  // namespace lorimer::protocol
