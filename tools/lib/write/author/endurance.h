// A long trial for a harness that is about to be emitted. A short one meets few of its sequences of calls.
#pragma once

#include "write/author/commission.h"

namespace lorimer::author {

/// Rolls back as long as it fails, and brings result.json up to date. A harness endures this once.
harness::Result endure(const Commission& commission);

}  // namespace lorimer::author
