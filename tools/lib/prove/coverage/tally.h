// From llvm-cov's records to keyed sets. The counts are those of `llvm-cov report`, except that the copies
// of a header's static function are united (it takes the best copy), and that functions defined by one
// macro each count (it takes them for copies of one).
#pragma once

#include "prove/coverage/export.h"
#include "prove/coverage/profile.h"

namespace lorimer::coverage {

Measured tally(const Export& records, const Scope& scope);

}  // namespace lorimer::coverage
