// Which headers are public, and what a caller needs in order to include them all.
#pragma once

#include "target/prepare/installation.h"
#include "target/prepare/units.h"
#include "target/project/recipe.h"

namespace lorimer::prepare {

/// The public headers by the best evidence there is: what is installed, what lies in include/, what is
/// named like the project, what its programs include. For an application, its own internal headers.
std::vector<Path> public_headers(const project::Layout& layout, const Survey& survey,
                                 const Installation& installation, const std::vector<Unit>& units,
                                 const project::Recipe& recipe);

/// Fills in `headers`, and adds to `include_dirs` and `defines`, so that as many of the `candidates` as
/// can compile together do. Throws BuildFailure if a library is left with none.
void arrange_headers(const project::Layout& layout, std::vector<Path> candidates,
                     const Installation& installation, const std::vector<Unit>& units,
                     project::Recipe& recipe);

/// Fills in `include_dirs` for headers that the recipe names and that do not compile without. Returns
/// whether it did.
bool find_include_dirs(const project::Layout& layout, const std::vector<Unit>& units,
                       project::Recipe& recipe);

}  // namespace lorimer::prepare
