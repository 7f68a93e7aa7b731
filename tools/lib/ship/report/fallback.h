// A poor harness on the right code is worth more than a neat one on a helper.
#pragma once

#include "ship/report/summary.h"

namespace lorimer::report {

/// Writes the recipe for the library's own tool or example, if there is one and the outcome calls for it.
/// That is generated in a work directory of its own, beside the recipe, so that the library's stays as it is
/// for hints and for a model.
std::optional<Path> write_fallback(const project::Layout& layout);

/// What came of that, in a line. Empty if it was not tried, or is no longer called for.
std::string fallback_text(const Summary& summary, const project::Layout& layout);

}  // namespace lorimer::report
