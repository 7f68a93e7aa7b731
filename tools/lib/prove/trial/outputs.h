// The project's own encoders make the best seeds for its decoders.
#pragma once

#include "prove/seeds/pool.h"
#include "prove/trial/target.h"

namespace lorimer::trial {

/// Runs the harness on the inputs, and saves what it hands to its routine `undo`, if it has one.
void keep_outputs(const Target& target, const Path& inputs, const Path& folder);

/// The project's pool, after what the harness's encoders have saved.
seeds::Pool pool_for(const Target& target);

}  // namespace lorimer::trial
