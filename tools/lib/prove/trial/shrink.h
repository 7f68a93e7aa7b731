// Makes a failing input simpler while it fails in the same way.
#pragma once

#include "prove/trial/probe.h"

namespace lorimer::trial {

/// The same fault with as few of the trailer's choices as it needs.
Fault with_fewest_choices(Probe& probe, Fault fault);

/// The same fault with as short a document as is found in a bounded search.
Fault with_shortest_document(Probe& probe, Fault fault);

}  // namespace lorimer::trial
