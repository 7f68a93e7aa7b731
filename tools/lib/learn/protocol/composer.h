// From a protocol and the standing hypotheses to a program.
#pragma once

#include "learn/protocol/setting.h"

namespace lorimer::protocol {

/// Throws Unfit if the main path cannot be composed, or with a focus an option. Otherwise such an option is
/// passed over.
program::Program compose(const contracts::Api& api, const contracts::Contracts& contracts,
                         const Protocol& protocol, const Focus* focus = nullptr);

}  // namespace lorimer::protocol
