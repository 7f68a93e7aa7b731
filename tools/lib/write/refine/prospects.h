// What a proven harness might gain by: the changes to its plan that its trial's coverage suggests.
#pragma once

#include "learn/flow/api.h"
#include "prove/coverage/coverage.h"
#include "target/project/layout.h"
#include "write/stages/steering.h"

namespace lorimer::refine {

struct Prospect {
  stages::Alternative change;
  /// The branches or edges that speak for it. The rules propose only what is above 0.
  int promise = 0;
};

struct Prospects {
  /// Every change that the plan allows: by kind, and within a kind the most promising first.
  std::vector<Prospect> changes;
  /// What the triplet's functions can reach and the trial did not, the largest first.
  std::vector<coverage::Extent> unreached;
};

/// Of the proven harness that the rules wrote in `folder`.
Prospects survey(const flow::Api& api, const project::HarnessLayout& folder);

/// The promising changes of the first kind that has any.
std::vector<stages::Alternative> most_promising(const Prospects& prospects);

}  // namespace lorimer::refine
