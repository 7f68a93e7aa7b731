// A report of UndefinedBehaviorSanitizer or MemorySanitizer, as data.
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
  std::string trace;

  std::string name() const { return fingerprint(kind + " " + function); }
};

/// `sources` is where the project was built. Nothing if neither sanitizer complained.
std::optional<Complaint> read_complaint(std::string_view output, const Path& sources);

}  // namespace lorimer::hunt
