// Follows every path through a program whose names are in order.
#pragma once

#include "learn/program/program.h"

namespace lorimer::program {

struct Breach : Error {
  using Error::Error;
};

/// Throws a Breach unless all that the routine makes is taken exactly once, and not used afterwards.
/// Returns whether a path runs off its end.
bool check_ownership(const Program& program, const Routine& routine);

}  // namespace lorimer::program
