// What each of a function's parameters is for.
#pragma once

#include "flow/api.h"
#include "flow/labels.h"

namespace lorimer::flow {

/// Fills in the label's parameters, its result's part and its macro, with their evidence. A parameter
/// for which no harness could supply a safe value stays kUnknown, and the function is rejected.
void read_parameters(const Api& api, const facts::Function& function, Label& label);

}  // namespace lorimer::flow
