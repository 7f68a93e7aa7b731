// Which decision the rules take differently after each kind of failure.
#pragma once

#include <set>

#include "stages/rollback.h"

namespace lorimer::rules {

class Policy : public stages::Policy {
 public:
  harness::Author author() const override { return harness::Author::kRules; }
  void learn(const harness::Failure& lesson, const flow::Triplet& triplet,
             stages::Steering& steering) override;
  Retreat retreat(const stages::Draft& failed, stages::Steering& steering, bool last) override;

 private:
  /// Whether the last alternative did no good, so that it should be taken back.
  bool missed(const harness::Failure& failure, const stages::Alternative& last) const;

  stages::Steering tried_;
  /// The failure that the last alternative was meant to end, unless that alternative only removed calls.
  std::optional<harness::Failure> aim_;
  /// The calls that crashed whatever the input.
  std::set<std::string> misplaced_;
  /// The calls that have crashed, and in whose place another was left out.
  std::set<std::string> spared_;
};

}  // namespace lorimer::rules
