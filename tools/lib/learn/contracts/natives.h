// What the types of a C++ function settle, where C leaves it to evidence.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// Narrows the proposed hypotheses to those that the declaration allows.
void heed_declaration(const Api& api, const facts::Function& function, Contract& contract);

}  // namespace lorimer::contracts
