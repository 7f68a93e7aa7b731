// Calls that hold, and that a maintainer would strike out all the same, since no document gets them anywhere.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Whether it gets a placeholder for an object that it reads: NULL where no client passes that, one fixed
/// global, or in C++ one that is made blank for this call. The call is on one of `at_hand`.
bool lacks_an_object(const Bench& bench, const std::string& function, const Strings& at_hand);

/// Whether it runs what the way in runs, but on a buffer that holds no document.
bool reads_no_document(const Bench& bench, const Protocol& protocol, const std::string& function);

/// Whether it is a free function of C++ that draws on the object which only keeps the document.
bool draws_on_source(const Bench& bench, const Protocol& protocol, const std::string& function);

/// Whether another such function has had that object already, and left it anywhere.
bool finds_source_spent(const Bench& bench, const Protocol& protocol, const std::string& function);

}  // namespace lorimer::probe
