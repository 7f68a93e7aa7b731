// A plan as C.
#pragma once

#include "write/plan/plan.h"

namespace lorimer::plan {

struct Line {
  std::string text;
  /// It runs only when the way in accepted the input.
  bool after_success = false;
};

/// The plan's statics and routines, each declared before it is used. The plan must be tidied.
std::vector<Line> print(const Plan& plan);

std::string text_of(const std::vector<Line>& lines);

/// The opposite of a condition.
std::string negated(const std::string& condition);

}  // namespace lorimer::plan
