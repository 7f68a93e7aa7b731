// Which of a harness's seeds ship. The project's samples cost a line each; what Lorimer made must earn its
// place.
#pragma once

#include "ship/ossfuzz/seed_list.h"

namespace lorimer::ossfuzz {

/// The samples and the user's seeds, and the least of the others that keeps 99% of the edges. While there
/// is little of those, more are added. A seed that fails is kept, for the caller to judge.
Strings fewest_seeds(const project::Layout& layout, const project::HarnessLayout& harness,
                     const Speller& speller);

}  // namespace lorimer::ossfuzz
