// From folders of crashing inputs to the few findings that are worth a maintainer's time.
#pragma once

#include "prove/triage/findings.h"
#include "prove/trial/sightings.h"
#include "target/project/layout.h"

namespace lorimer::triage {

/// One harness, and inputs on which it failed.
struct Case {
  /// Its description lies beside it, as a .json file of the same name.
  Path source;
  std::vector<Path> inputs;
};

/// Writes `file`, and the findings' own files in the folder findings/ beside it. A fault of a harness
/// that the project's work directory still holds is added to that harness's lessons. A sighting is
/// examined if no case shows its fault.
///
/// The work directory's own findings.json is a ledger: its findings are replayed and stay, each with its
/// present status. Any other file is written afresh.
Findings examine(const project::Layout& layout, const std::vector<Case>& cases, const Path& file,
                 const std::vector<trial::Sighting>& sightings = {});

}  // namespace lorimer::triage
