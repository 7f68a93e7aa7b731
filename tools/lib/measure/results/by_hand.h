// cov-report outside a batch.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::results {

/// `paths` are fuzz targets, each followed by its inputs: files, or folders of them. Writes the totals, each
/// file's counts, the functions not reached and the inputs that crashed or hung.
void report_by_hand(const Strings& paths, const Path& source_root, const Path& output);

}  // namespace lorimer::results
