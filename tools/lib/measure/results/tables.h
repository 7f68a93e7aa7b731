// The results as tables. The page, the Markdown file and the terminal show the same ones.
#pragma once

#include "base/table.h"
#include "measure/results/results.h"

namespace lorimer::results {

/// What was run, in a sentence or two.
std::string description(const Results& results);

/// What a reader must know before trusting the figures. Empty if nothing.
Strings caveats(const Results& results);

/// Projects by arms.
Table branches_table(const Results& results);
Table overall_table(const Results& results);
Table contrasts_table(const Results& results);
Table details_table(const Results& results);
Table crashes_table(const Results& results);
Table finds_table(const Results& results);
/// What the model did and cost, beside the fuzzer.
Table model_table(const Results& results);
Table yield_table(const Results& results);
/// The trials that are not complete.
Table problems_table(const Results& results);
Table setup_table(const Results& results);

/// Plain numbers, for other programs.
Table trials_data(const Results& results);
Table curves_data(const Results& results);

}  // namespace lorimer::results
