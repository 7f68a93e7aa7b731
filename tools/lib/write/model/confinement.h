// A model's or an agent's code runs only in the sandbox, unless the user has waived that.
#pragma once

namespace lorimer::model {

/// Throws an Error if there is none.
void require_sandbox();

}  // namespace lorimer::model
