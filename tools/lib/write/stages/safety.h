// What no author's code may do, whatever else it does.
#pragma once

#include "learn/contracts/api.h"

namespace lorimer::stages {

/// No outside library, no redefined project function, no file or process call, and no function that the
/// project or the user calls unsafe. Throws a trial::Rejection.
void check_safety(const contracts::Api& api, const std::string& code);

}  // namespace lorimer::stages
