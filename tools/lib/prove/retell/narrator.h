// A copy of a harness that tells which of its statements run, and what its choices come to.
#pragma once

#include <map>

#include "prove/retell/outline.h"

namespace lorimer::retell {

/// What the copy may tell of.
struct Step {
  enum Kind {
    /// A simple statement, or a term of a condition.
    kStatement,
    /// The call of a function of the harness that is told of too, and the return from it.
    kEnter,
    kLeave,
    /// The start of a stretch without which the harness might have run as well.
    kOpen,
    /// The last statement threw an exception.
    kCatch,
  };

  Kind kind = kStatement;
  const Definition* routine = nullptr;
  /// How many such stretches of its routine lie around it.
  size_t depth = 0;
  Tokens tokens;
};

/// A step that ran, with the values that only the input decides, each by the place of its first token.
struct Event {
  const Step* step = nullptr;
  std::map<size_t, std::string> numbers;
  std::map<size_t, std::string> bytes;
};

inline const std::string kEntryPoint = "LLVMFuzzerTestOneInput";
/// The copy writes this file in its working folder.
inline const std::string kNarrationFile = "narration";

/// Whether the helper's result is one of its arguments, or several of them joined.
bool picks_one(const std::string& helper);
bool picks_any(const std::string& helper);

class Narrator {
 public:
  explicit Narrator(const Outline& outline);

  /// It has no `main`.
  const std::string& copy() const { return copy_; }
  std::vector<Event> events_in(std::string_view narration) const;

 private:
  class Routine;

  std::vector<Step> steps_;
  std::string copy_;
};

}  // namespace lorimer::retell
