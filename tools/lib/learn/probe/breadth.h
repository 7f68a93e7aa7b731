// From the shortest program for a way in to one that covers all that lies forward of it.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// By function, why a harness does not call it.
using Omissions = std::map<std::string, std::string>;

/// Grows the main path, and adds other endings, other makers, and feeding in pieces, where they reach more.
Protocol with_whole_path(Bench& bench, Protocol protocol, long effort);

/// Tries each of the other functions at each moment, and keeps it where it holds and reaches something.
void add_options(Bench& bench, Protocol& protocol, long effort, Omissions& omissions);

}  // namespace lorimer::probe
