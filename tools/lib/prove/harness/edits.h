// What the user has done to one harness.
#pragma once

#include "prove/harness/description.h"
#include "target/project/custody.h"

namespace lorimer::harness {

/// Whether the C file or its description is the user's. Lorimer then never rewrites the harness.
bool is_edited(const project::Custody& custody, const project::HarnessLayout& folder);

/// The user's files among its seeds, in its own folder and in oss-fuzz/.
std::vector<Path> added_seeds(const project::Layout& layout, const std::string& id);

/// As harness.json holds it.
std::string text_of(const Description& description);

}  // namespace lorimer::harness
