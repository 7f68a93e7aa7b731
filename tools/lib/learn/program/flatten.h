// The same statements with fewer names, blocks and tests.
#pragma once

#include "learn/program/program.h"
#include "learn/program/typing.h"

namespace lorimer::program {

/// For printing only: the result no longer shows all that changes hands.
void flatten(Statements& statements, const Typing& typing);

}  // namespace lorimer::program
