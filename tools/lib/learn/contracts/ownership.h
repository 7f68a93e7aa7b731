// Hypotheses about who releases what, and with which function.
#pragma once

#include "learn/contracts/choices.h"

namespace lorimer::contracts {

/// Whether the body or a recorded call shows that the function frees the object in that position.
bool frees(const Api& api, const facts::Function& function, size_t position);

/// The functions that may release what `maker` made, the likeliest first. An empty kind means bytes. An
/// object `in_place` lies in the caller's memory, so only what hangs from it is released.
Strings releasers_for(const Api& api, const std::string& maker, const std::string& kind, bool in_place);

/// For an object or bytes that a function hands out: `made`, under each ownership that it may have.
Hypotheses owned_or_lent(const Api& api, const facts::Function& function, const Hypothesis& made,
                         const facts::Origins& origins, bool in_place);

/// For an object that a function is given.
Hypotheses kept_or_taken(const Api& api, const facts::Function& function, size_t position);

}  // namespace lorimer::contracts
