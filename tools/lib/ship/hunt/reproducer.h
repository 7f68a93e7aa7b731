// A standalone program for a fault that shows only under a further lens.
#pragma once

#include "prove/harness/listing.h"
#include "prove/retell/retell.h"
#include "ship/hunt/builds.h"
#include "ship/hunt/complaint.h"

namespace lorimer::hunt {

/// The run's calls in a straight line, built against the same library as the `target` and seen to fail as
/// that did.
retell::Retelling reproducer_under(const project::Project& project, Lens lens, const ossfuzz::Target& target,
                                   const harness::Listing& harness, const std::string& input,
                                   const Complaint& complaint);

}  // namespace lorimer::hunt
