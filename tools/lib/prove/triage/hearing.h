// One symptom's verdict, with all that a maintainer needs.
#pragma once

#include "prove/seeds/pool.h"
#include "prove/triage/causes.h"
#include "prove/triage/findings.h"

namespace lorimer::triage {

struct Hearing {
  /// Without its id and paths.
  Finding finding;
  const Bench* bench;
  /// Minimised.
  trial::Fault fault;
  /// For a bug.
  std::string reproducer;
};

/// A fault of a harness that the work directory still holds is added to that harness's lessons.
Hearing hear(const Symptom& symptom, const seeds::Pool& pool);

/// Where and how the fault shows in the present sources.
void describe(Bench& bench, const trial::Fault& fault, Finding& finding);

/// Writes the finding's folder beside `file`, and returns the finding with its paths.
Finding write_up(const Hearing& hearing, const Path& file, const std::string& id);

}  // namespace lorimer::triage
