// A finding outlives the harness that showed it. Each is kept with that harness's code of the moment, in
// harnesses/<id>/sightings/, for triage to turn to when the present code no longer shows it.
#pragma once

#include "prove/trial/blame.h"

namespace lorimer::trial {

/// Equal for faults of one kind in the same functions of the project, whatever the harness. The fault's
/// symbols must have been learnt.
std::string fault_name(Probe& probe, const Fault& fault);

void keep_sighting(Probe& probe, const Judgement& finding);

struct Sighting {
  std::string fault_name;
  /// Holds the harness, its description, and the input in crashes/.
  project::HarnessLayout folder;
};

/// Bugs first.
std::vector<Sighting> sightings_of(const project::HarnessLayout& home);

}  // namespace lorimer::trial
