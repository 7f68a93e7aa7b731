// The folder of a harness that is a part of a long one. It starts from that one's work, and is proven like
// any other.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::stages {

/// The draft that stands for a part's first two stages.
inline Path inheritance_of(const project::Layout& layout, const std::string& id) {
  return layout.harness(id).root / "inherited.json";
}

/// Holds the id of a part's whole.
inline Path lineage_of(const project::Layout& layout, const std::string& id) {
  return layout.harness(id).root / "part-of.txt";
}

/// Empty unless the harness is a part.
inline std::string whole_of(const project::Layout& layout, const std::string& id) {
  return fs::exists(lineage_of(layout, id)) ? trim(read_file(lineage_of(layout, id))) : "";
}

}  // namespace lorimer::stages
