#pragma once

#include "measure/results/results.h"

namespace lorimer::results {

/// Writes results.json, results.md, trials.csv, curves.csv and report/ for a batch in any state.
Results write_report(const campaign::Campaign& campaign);

/// The main tables, and where the page is.
std::string terminal_text(const Results& results, const campaign::Layout& layout);

/// For `make status`: how far each project's trials have come. Measures and writes nothing.
std::string status_text(const campaign::Campaign& campaign);

}  // namespace lorimer::results
