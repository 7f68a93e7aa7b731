// Who releases what, and with which function.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"
#include "target/project/project.h"

namespace lorimer::flow {

/// Marks the destructors, and sets the ownership and the releaser of every object and result. The labels
/// stand in the order of the API's functions.
void settle_ownership(const Api& api, const project::Hints& hints, Labels& labels);

}  // namespace lorimer::flow
