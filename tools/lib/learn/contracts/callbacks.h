// Hypotheses about callbacks: what they do with their arguments, and what they answer.
#pragma once

#include "learn/contracts/buffers.h"

namespace lorimer::contracts {

/// The position of the buffer that a callback is given together with a count. The count follows it.
std::optional<size_t> counted_buffer(const Api& api, const facts::Type& signature);

/// For a callback that does not deliver the document.
Hypotheses callbacks_for(const Api& api, const Place& place);

/// For one that does. None if its signature does not allow it.
Hypotheses readers_for(const Api& api, const Place& place);

/// What a callback beside a reader does for the same stream.
Hypothesis beside_reader(const Api& api, const Place& place);

}  // namespace lorimer::contracts
