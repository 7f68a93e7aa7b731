// Which decision the rules take differently after each kind of failure.
#pragma once

#include <set>

#include "write/stages/rollback.h"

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

  /// An optional call that was under suspicion when another was left out, and is so again. Empty if none.
  std::string common_suspect(const stages::Draft& failed, const harness::Failure& failure,
                             const stages::Steering& steering) const;

  stages::Steering tried_;
  /// The failure that the last alternative was meant to end, unless that alternative only removed calls.
  std::optional<harness::Failure> aim_;
  /// The calls that crashed whatever the input.
  std::set<std::string> misplaced_;
  /// The calls that have crashed, and in whose place another was left out.
  std::set<std::string> spared_;
};

}  // namespace lorimer::rules
