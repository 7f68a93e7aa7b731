// What each of a function's parameters is for.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"

namespace lorimer::flow {

/// A parser branches on its input in many places; a function that looks up a key, in one or two.
inline constexpr int kExaminedLikeAParser = 8;
/// In branches.
inline constexpr int kReachOfAParser = 50;

/// Fills in the label's parameters, its result's part and its macro, with their evidence. A parameter
/// for which no harness could supply a safe value stays kUnknown, and the function is rejected.
void read_parameters(const Api& api, const facts::Function& function, Label& label);

}  // namespace lorimer::flow
