// What a file of a project is for, as far as its path tells. Paths are relative to the sources.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::prepare {

/// Packaging, patches, fuzzing material and reproducers of old bugs. Generated harnesses are measured
/// against these, so generation never sees them.
bool is_off_limits(const Path& file);

/// Below a folder of tests, examples, benchmarks or sample data.
bool in_client_folder(const Path& file);

/// Below a folder of other people's code, of ports to other systems, or of documents.
bool in_side_folder(const Path& file);

/// Whether `path` is `folder` or lies below it, by their spelling alone.
bool is_below(const Path& path, const Path& folder);

/// The files below `root` that are not off limits, relative to it and sorted.
std::vector<Path> project_files(const Path& root);

}  // namespace lorimer::prepare
