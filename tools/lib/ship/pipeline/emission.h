#pragma once

#include "ship/pipeline/selection.h"
#include "target/project/layout.h"

namespace lorimer::pipeline {

/// Among the proven harnesses, as things stand.
Selection choose(const project::Layout& layout);

/// Chooses among the proven harnesses, writes oss-fuzz/, and proves it: build.sh runs in a clean $SRC, and
/// each target starts on its seeds. A seed that shows a known finding is left out. A target that fails
/// otherwise is omitted, as is one that triage blames, and the choice is made again.
/// Writes selection.json last. The user's files in oss-fuzz/ stay; with nothing to choose, they alone.
void emit(const project::Layout& layout);

Selection load_selection(const project::Layout& layout);

}  // namespace lorimer::pipeline
