#pragma once

#include "ship/report/summary.h"

namespace lorimer::report {

/// report/index.html: one page that needs no other file and no network.
std::string page_text(const Work& work, const Summary& summary);

/// The page, and then summary.json.
void write_reports(const project::Layout& layout);

}  // namespace lorimer::report
