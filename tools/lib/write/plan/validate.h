// Whether a plan keeps the rules of ownership.
#pragma once

#include "write/plan/plan.h"

namespace lorimer::plan {

/// The first place, in words, where a handle is used before it is made or after it is gone, is released
/// twice or though it is borrowed, or is left unreleased on some path. Empty if there is none.
std::string first_breach(const Plan& plan);

}  // namespace lorimer::plan
