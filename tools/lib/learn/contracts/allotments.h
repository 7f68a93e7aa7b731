// Buffers that are as large as the library itself says, because its clients allocate them so.
#pragma once

#include "learn/contracts/choices.h"

namespace lorimer::contracts {

/// From the query that most clients ask before they allocate that argument. It is sure if the query looks at
/// nothing but the call's own objects.
std::optional<Hypothesis> allotment_for(const Api& api, const Places& siblings, size_t index, Shape shape);

/// Whether it is such a hypothesis, and sure. Then an overrun of the buffer may well be the library's fault.
bool is_allotted(const Hypothesis& hypothesis);

}  // namespace lorimer::contracts
