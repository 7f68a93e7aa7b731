// Where the emitted harnesses fall short.
#pragma once

#include "learn/contracts/reach.h"
#include "ship/report/outcome.h"
#include "ship/report/work.h"

namespace lorimer::rescue {

struct Aim {
  /// The main entry that is not driven. Empty for the aim of entering more code.
  std::string entry;
  std::string obstacle;
  Strings tried;
  /// The public functions that lead to the missing code, the most telling first.
  Strings functions;
  /// The id of the emitted harness that comes nearest, if any is emitted.
  std::string nearest;
};

/// The work as it will be once the harnesses that are proven now are emitted.
report::Work present_work(const project::Layout& layout);

/// The main entries that are not driven, and then the code that is not entered, if that is much.
std::vector<Aim> aims_of(const report::Work& work, const contracts::CallGraph& graph);

/// The last of those, however little is left.
Aim aim_at_more_code(const report::Work& work, const contracts::CallGraph& graph);

}  // namespace lorimer::rescue
