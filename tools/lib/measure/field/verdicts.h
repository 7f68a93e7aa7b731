// Whose fault the crashes of a measurement are.
#pragma once

#include "measure/field/side.h"

namespace lorimer::field {

/// Triages the generated side's crashes once, into findings.json in its folder, and counts them by verdict.
std::map<std::string, int> verdicts_on(const Contender& generated, const Side& side,
                                       const project::Layout& layout);

}  // namespace lorimer::field
