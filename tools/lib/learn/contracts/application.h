// A program without a library, which a harness runs through its main.
#pragma once

#include "learn/contracts/choices.h"

namespace lorimer::contracts {

/// The words in its code that look like options.
Strings options_of_main(const Api& api);

/// It gets the document as a file, and at most one option. Until others have been tried, those only change
/// what it prints.
void describe_main(const Api& api, Contract& contract);

/// The variables of the environment through which it may look for its run-time data.
Strings search_variables(const Api& api);

}  // namespace lorimer::contracts
