// A standalone program that shows a fault through the public API.
#pragma once

#include "prove/retell/retell.h"
#include "prove/trial/fault.h"

namespace lorimer::triage {

/// The run's calls in a straight line, if they fail alike in `function`; else the harness, cut down. Either
/// has the input built in. There is no program if none, compiled and run, fails in the same way.
retell::Retelling reproducer_for(const trial::Target& target, const trial::Fault& fault,
                                 const std::string& function);

/// The comment with which a reproducer opens.
std::string heading_for(const project::Project& project, const std::string& kind, const std::string& flags);

}  // namespace lorimer::triage
