// A program without a library, which a harness runs through its main.
#pragma once

#include "learn/contracts/choices.h"

namespace lorimer::contracts {

/// It gets the document as a file, and at most one option that only changes what it prints.
void describe_main(const Api& api, Contract& contract);

/// The variables of the environment through which it may look for its run-time data.
Strings search_variables(const Api& api);

}  // namespace lorimer::contracts
