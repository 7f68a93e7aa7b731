// Why a main entry is not driven.
#pragma once

#include "ship/report/main_entries.h"
#include "ship/report/outcome.h"
#include "ship/report/work.h"

namespace lorimer::report {

/// Fills in the entry's `obstacle`, `tried` and `hint`. The obstacle is the first on the way from the
/// function's label to its harness's inputs, since those after it are often its effects.
void explain(const Work& work, const contracts::CallGraph& graph, const MainEntry& main,
             bool on_valid_documents, Entry& entry);

}  // namespace lorimer::report
