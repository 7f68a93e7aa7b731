// Hypotheses about results: what tells of success, and what must hold before a call.
#pragma once

#include "learn/contracts/choices.h"

namespace lorimer::contracts {

/// The likeliest first. The last says that the result does not tell.
Hypotheses successes_for(const Api& api, const facts::Function& function);

/// Whether a result passes one of those tests.
bool passes(const Expression& test, long result);

/// Whether the clients' recorded calls all fail the test.
bool is_belied(const Api& api, const facts::Function& function, const Expression& test);

/// How well a test agrees with what the clients got and what the body returns, from about -1 to 2.
double support_for(const Api& api, const facts::Function& function, const Expression& test);

/// Those of its assertions that a caller can test.
Expressions preconditions_of(const Api& api, const facts::Function& function);

Expression fatal_result_of(const Api& api, const facts::Function& function);

/// The one result that fails the test, of a function that may have freed parts of its object by then.
/// Nothing if a client goes on without asking.
Expression ruinous_result_of(const Api& api, const facts::Function& function, const Expression& test);

}  // namespace lorimer::contracts
