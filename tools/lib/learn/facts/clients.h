// How the project's own tests, tools and examples call its API. These files are parsed as written, since
// the names of macros are what matters here, and many of them are not part of the build.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::facts {

/// `files` are relative to `folder`. A client is left out when earlier ones show all its calls often enough.
std::vector<Client> read_clients(const Path& folder, const Strings& files, const Facts& api);

}  // namespace lorimer::facts
