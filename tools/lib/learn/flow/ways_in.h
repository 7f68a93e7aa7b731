// The ways in that no signature shows alone, but the API as a whole does.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"

namespace lorimer::flow {

/// Of the functions that read a stream's input field, each kind's way in is the one that does the most
/// without going through another of them.
void find_stream_drivers(const Api& api, Labels& labels);

/// A name that a function takes apart is input, if no other input leads to that function. Needs the roles.
void find_lone_parsers(const Api& api, Labels& labels);

}  // namespace lorimer::flow
