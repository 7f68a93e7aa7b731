// A sanitizer's report with symbols, as data.
#pragma once

#include <optional>

#include "base/files.h"
#include "base/text.h"

namespace lorimer::hunt {

struct Complaint {
  /// The sanitizer's name for it, such as "signed-integer-overflow".
  std::string kind;
  /// The project's top function, and its frames as "function file:line".
  std::string function;
  Strings frames;
  /// The faulty operation is in the project's code, and so is the making of a value that was never set.
  bool projects_own = false;
  /// Which of the run's allocations was made to fail, if any, and whether the harness's call in which that
  /// happened is the one that faulted.
  long failed_allocation = 0;
  bool in_same_call = false;
  std::string trace;

  std::string name() const { return fingerprint(kind + " " + function); }
};

/// `sources` is where the project was built. Nothing if no sanitizer complained.
std::optional<Complaint> read_complaint(std::string_view output, const Path& sources);

}  // namespace lorimer::hunt
