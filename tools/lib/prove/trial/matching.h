// Which call in a harness's description each site is. The compiler sees through macros, and has no name for
// a method, so the two are matched by where they stand and how they are written.
#pragma once

#include "prove/trial/sites.h"

namespace lorimer::trial {

/// Gives each site that calls the project the name and the properties of its described call.
void match_sites(std::vector<Site>& sites, std::string_view source, const harness::Description& description);

}  // namespace lorimer::trial
