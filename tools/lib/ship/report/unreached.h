// The largest functions that no emitted harness entered, each with what most likely keeps it out of reach.
#pragma once

#include <vector>

#include "base/record.h"

namespace lorimer::report {

struct Work;

struct Unreached {
  std::string function;
  std::string file;
  int line = 0;
  int lines = 0;
  int branches = 0;
  std::string cause;
  LORIMER_FIELDS(function, file, line, lines, branches, cause)
};

std::vector<Unreached> largest_unreached(const Work& work);

}  // namespace lorimer::report
