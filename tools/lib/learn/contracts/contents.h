// The bytes that a public structure carries out of the library, such as an image's pixels.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// Where the result is a packet, and in all recordings its block is exactly as large as one field says, or as
/// the product of two: a part that has that size for its value. Nothing if two formulas fit.
std::optional<Hypothesis> contents_of(const Api& api, const facts::Function& function);

}  // namespace lorimer::contracts
