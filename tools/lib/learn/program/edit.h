// Making a program smaller.
#pragma once

#include <functional>

#include "learn/facts/facts.h"
#include "learn/program/program.h"

namespace lorimer::program {

/// Without what is empty or unused. Every call of the project that could run is still there.
/// With `keep_acceptance` the test of the way in's success stays though nothing depends on it, for
/// experiments.
Program tidied(Program program, const facts::Facts& facts, bool keep_acceptance = false);

/// The same calls in the same order, in fewer lines: no routine only forwards, and one that always comes
/// before another is called by that.
Program condensed(Program program, const facts::Facts& facts);

/// Removes the statements that exist to call `function`. False if there are none.
bool cut(Program& program, const std::string& function);

/// Likewise, but their cases and flags stay, so that a trailer still chooses the same of the other calls.
Program hollowed(Program program, const std::string& function);

/// What `cut` can remove, in order.
Strings optional_calls(const Program& program);

/// The name of every kCall, once, in order.
Strings called_functions(const Program& program);

/// Without as many optional calls as can go while it stays valid and `holds`. The result is tidied.
Program minimised(Program program, const facts::Facts& facts,
                  const std::function<bool(const Program&)>& holds);

}  // namespace lorimer::program
