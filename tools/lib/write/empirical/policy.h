// How the rules go on after a failure: it refutes a hypothesis, and leaving a call out is the last resort.
#pragma once

#include "write/stages/rollback.h"

namespace lorimer::empirical {

class Policy : public stages::Policy {
 public:
  harness::Author author() const override { return harness::Author::kRules; }
  void learn(const harness::Failure& lesson, const graph::Triplet& triplet,
             stages::Steering& steering) override;
  Retreat retreat(const stages::Draft& failed, stages::Steering& steering, bool last) override;
};

}  // namespace lorimer::empirical
