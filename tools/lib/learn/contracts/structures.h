// Hypotheses about pointers to structures: objects that are given or made, and bundles of settings or data.
#pragma once

#include "learn/contracts/callbacks.h"

namespace lorimer::contracts {

Hypotheses objects_for(const Api& api, const facts::Function& function, const Place& place, size_t position);

/// How the document might arrive in a structure's fields, given what else is thought of the structure.
Hypotheses carriers_for(const Api& api, const Place& place, const Hypotheses& otherwise);

}  // namespace lorimer::contracts
