// triplets.json: for each way in, the functions that one harness may call.
#pragma once

#include "base/files.h"
#include "base/record.h"
#include "base/text.h"

namespace lorimer::graph {

struct Triplet {
  std::string id;
  std::string isf;
  Strings prf;
  Strings hpf;
  /// Only in triplets of format 1: other ISFs that got what this one produced.
  Strings inverse;
  /// Branches in the code that its functions can reach, and in the part that no earlier triplet can.
  int reach = 0;
  int new_reach = 0;
  /// Why no harness is tried for it; empty if one is.
  std::string deferred;
  /// Only in triplets of format 1: PRFs that were held back.
  Strings reserve;
  /// The ids of triplets that write what this one reads.
  Strings encoders;
  /// PRFs that are left to earlier triplets, unless none of those gets a harness.
  Strings shared;
  LORIMER_FIELDS(id, isf, prf, hpf, inverse, reach, new_reach, deferred, reserve, encoders, shared)

  Strings functions() const;
};

struct Triplets {
  /// The best first.
  std::vector<Triplet> triplets;
  LORIMER_FIELDS(triplets)
};

/// Of the triplet whose way in this is. Of a C++ function it has the last scope, and a word for each of the
/// first parameters if those tell it from its overloads.
std::string id_for(const std::string& isf);

Triplets load_triplets(const Path& file);
void save_triplets(const Path& file, const Triplets& triplets);

/// From a harness's own triplet.json.
Triplet load_triplet(const Path& file);

}  // namespace lorimer::graph
