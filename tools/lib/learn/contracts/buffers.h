// Hypotheses about data: buffers with their sizes, and files.
#pragma once

#include "learn/contracts/choices.h"

namespace lorimer::contracts {

/// Whether it points to bytes or numbers.
bool is_buffer(const Place& place);

/// Whether the library seems to read from it, more than to write to it.
bool is_read(const Place& place);

/// How data might arrive through `siblings[index]`, in memory or as a file. None if nothing suggests it.
Hypotheses inputs_for(const Api& api, const Places& siblings, size_t index);

/// An input whose size the function knows by itself. It gets more than any frame is likely to hold.
Hypothesis frame();

Hypotheses outputs_for(const Api& api, const Places& siblings, size_t index);

/// For a pointer to bytes, to numbers or to a FILE that does not carry the document.
Hypotheses data_for(const Api& api, const Places& siblings, size_t index);

/// The size of what a pointer leads to. 1 for void.
long item_size(const Api& api, const facts::Type& pointer);

}  // namespace lorimer::contracts
