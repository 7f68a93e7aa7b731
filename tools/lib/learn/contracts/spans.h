// Bytes that are given as two pointers: where they begin, and where they end.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// Where clients or the body show that a parameter ends the one before it, that becomes the first
/// hypothesis, for the document too. Later parameters that clients set to either end follow them.
void pair_with_ends(const Places& places, Contract& contract);

}  // namespace lorimer::contracts
