// A batch's report/: one self-contained page, which links to a page for each source file.
#pragma once

#include "measure/results/reach.h"

namespace lorimer::results {

void write_page(const campaign::Layout& layout, const Results& results);

/// Marks each line with the arms that reached it.
void write_source_pages(const campaign::Layout& layout, const ProjectResults& project, const Reach& reach);

}  // namespace lorimer::results
