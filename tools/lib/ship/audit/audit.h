// `make audit`: a project's own harnesses, held to the standard of the generated ones.
#pragma once

#include "ship/report/work.h"

namespace lorimer::audit {

struct AuditedHarness {
  /// Relative to the sources.
  std::string file;
  /// False if it could not be built as C. Nothing is then known of it, and it has not passed.
  bool tried = false;
  bool passed = false;
  Strings problems;
  /// Faults that it showed and that are not its own, each with the input's path in the work directory.
  Strings crashes;
  int branches = 0;
  LORIMER_FIELDS(file, tried, passed, problems, crashes, branches)
};

/// audit.json.
struct Audit {
  std::vector<AuditedHarness> harnesses;
  /// Functions that only the generated harnesses enter, the largest first.
  Strings missed;
  LORIMER_FIELDS(harnesses, missed)
};

/// Each harness is tried in a folder of its own among the generated ones.
Audit audit(const project::Layout& layout);

/// The folders of those that pass the trial, each with the project's own seeds for it. Says which do not.
std::vector<std::pair<project::HarnessLayout, std::vector<Path>>> fit_harnesses(const report::Work& work);

std::string terminal_text(const project::Layout& layout, const Audit& audit);

}  // namespace lorimer::audit
