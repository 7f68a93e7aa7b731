// One C type may serve several kinds of object, such as a reader and a writer, whose functions must not mix.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"

namespace lorimer::flow {

/// Where a type's constructors start with different words, and other functions follow them in that,
/// gives each of the type's functions the kind that its name starts with.
void assign_kinds(const Api& api, Labels& labels);

}  // namespace lorimer::flow
