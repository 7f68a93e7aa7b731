// Opaque types that a header declares as numbers, such as `typedef intptr_t parser`.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::facts {

/// Makes a typedef of void of each such type. The API never passes one by value or indexes it, some call
/// allocates one, and another takes it. The parameters' uses must be known.
void unmask_opaque_types(Facts& facts);

}  // namespace lorimer::facts
