// A fault of the project on shallow input would stop a fuzzer at once. The harness steps round it.
#pragma once

#include "base/record.h"
#include "base/text.h"

namespace lorimer::trial {

struct Detour {
  /// As the finding's: "leak", or the kind of a crash.
  std::string kind;
  /// The project's top frame, which for a leak is the one that allocated.
  std::string function;
  /// The function that the harness called.
  std::string call;
  /// For a crash, inputs are skipped whose document, before the `trailer`, has at most `longest` bytes.
  int longest = 0;
  int trailer = 0;
  LORIMER_FIELDS(kind, function, call, longest, trailer)
};

/// The harness with these detours at its end, in place of any that it had. No line moves.
std::string with_detours(const std::string& source, const std::vector<Detour>& detours);

/// The harness as it was before.
std::string without_detours(std::string source);

}  // namespace lorimer::trial
