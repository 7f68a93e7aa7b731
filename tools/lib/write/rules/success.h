// How to tell that a call succeeded. An inverted test skips all the deep code without a sound.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"

namespace lorimer::rules {

/// A C condition with $ for the result; empty if the result does not tell.
std::string success_of(const flow::Api& api, const facts::Function& function, const flow::Label& label);

/// The constant by which it reports that its object is beyond use. Empty if it has none.
std::string fatal_result_of(const flow::Api& api, const facts::Function& function);

/// Whether the project's functions that return 0 or 1 mostly mean success by 1.
bool one_means_success(const facts::Facts& facts);

}  // namespace lorimer::rules
