// From one way in, along the flow graph, to its triplet.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/graph.h"
#include "learn/flow/triplets.h"

namespace lorimer::flow {

/// Whether `second` undoes `first`, by their names.
bool undoes(const Label& first, const Label& second);

class Walker {
 public:
  Walker(const Api& api, const Labels& labels, const Graph& graph);

  /// The PRFs forward of the ISF, and the HPFs that create what they need and release what they make.
  /// If the ISF needs an object that nothing creates, the triplet is deferred.
  Triplet triplet_of(const Label& isf) const;

  const std::vector<const Label*>& ways_in() const { return ways_in_; }

 private:
  class Walk;

  const Api& api_;
  std::map<std::string, const Label*> usable_;
  std::vector<const Label*> ways_in_;
  std::vector<const Label*> preludes_;
  std::map<std::string, std::vector<const Label*>> leaving_;
  std::map<std::string, std::vector<const Label*>> arriving_;
};

/// What a way in can be given instead of input, so that it serves as a constructor: the name of a
/// store in memory, say. Empty if there is no such value.
std::string neutral_input(const Api& api, const Label& label);

}  // namespace lorimer::flow
