// What STRICT=1 fails on.
#pragma once

#include "ship/report/summary.h"

namespace lorimer::report {

/// Reads the variable's value.
bool is_strict(const std::string& value);

/// Throws if the outcome is not deep, or findings.json holds an open bug.
void check_strictly(const Summary& summary, const project::Layout& layout);

}  // namespace lorimer::report
