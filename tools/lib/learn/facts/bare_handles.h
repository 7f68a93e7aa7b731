// Objects that an API passes round as a plain `void *`.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::facts {

/// Gives each sort of them a typedef of void, whose name is `void` with a comment, so that it needs no
/// declaration. One call allocates such an object, one frees it, and some look at its fields.
void name_bare_handles(Facts& facts);

}  // namespace lorimer::facts
