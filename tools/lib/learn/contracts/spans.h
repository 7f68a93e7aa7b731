// Bytes that are given as two pointers: where they begin, and where they end.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// Where clients or the body show that a parameter ends the one before it, that becomes the first
/// hypothesis, for the document too. Later parameters that clients set to either end follow them.
/// Where `is_unread`, nothing is known of the body, and a name may propose it.
void pair_with_ends(const Places& places, bool is_unread, Contract& contract);

}  // namespace lorimer::contracts
