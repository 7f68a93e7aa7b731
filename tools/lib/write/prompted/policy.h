// How a model goes on after a failure: with a fresh sample, from further back as failures repeat.
#pragma once

#include "write/prompted/writer.h"
#include "write/stages/rollback.h"

namespace lorimer::prompted {

class Policy : public stages::Policy {
 public:
  explicit Policy(Strategy strategy) : strategy_(strategy) {}

  harness::Author author() const override { return harness::Author::kModel; }
  int first_stage() const override { return strategy_ == Strategy::kOneShot ? stages::kLastStage : 1; }
  void learn(const harness::Failure& lesson, const graph::Triplet& triplet,
             stages::Steering& steering) override;
  Retreat retreat(const stages::Draft& failed, stages::Steering& steering, bool last) override;

 private:
  const Strategy strategy_;
  /// By stage, since it last sent the work back to the first.
  std::map<int, int> failures_;
};

}  // namespace lorimer::prompted
