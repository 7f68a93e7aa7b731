// A batch's crashes, triaged across its trials.
#pragma once

#include "measure/campaign/batch.h"

namespace lorimer::results {

/// Brings findings/<project>/ up to date for each project whose generated harnesses crashed. A project's
/// work directory must still hold the version that the batch froze.
void triage_crashes(const campaign::Campaign& campaign);

}  // namespace lorimer::results
