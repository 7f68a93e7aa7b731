// The rules as the author of the four stages: contracts, fragments that were tried, a program, and its C.
#pragma once

#include "write/stages/stage.h"

namespace lorimer::empirical {

class Writer : public stages::Writer {
 public:
  /// `effort` multiplies the work of the experiments, and the calls that a harness may have.
  Writer(const stages::Workshop& workshop, long effort)
      : workshop_(workshop), effort_(std::max(effort, 1L)) {}

  harness::Author author() const override { return harness::Author::kRules; }
  void write_documents(stages::Draft& draft) override;
  void write_units(stages::Draft& draft) override;
  void write_prototype(stages::Draft& draft) override;
  stages::Body write_harness(stages::Draft& draft) override;

 private:
  const stages::Workshop& workshop_;
  const long effort_;
};

}  // namespace lorimer::empirical
