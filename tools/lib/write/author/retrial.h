// A harness that exists is tried again as it is, after a change to it, to its seeds or to the sources.
#pragma once

#include "write/author/commission.h"

namespace lorimer::author {

/// `earlier` with the new verdict and figures. A file of the user's is not changed.
harness::Result try_again(const Commission& commission, harness::Result earlier, double endurance = 0);

}  // namespace lorimer::author
