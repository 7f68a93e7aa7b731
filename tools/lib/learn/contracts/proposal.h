// Proposes generously: a contract for every function, in which no parameter is without a hypothesis.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// The recipe's hints stand first. One that can have no effect is an Error.
Contracts propose(const Api& api);

/// The functions that exist to release something.
std::set<std::string> releasers_in(const Api& api, const Contracts& contracts);

}  // namespace lorimer::contracts
