// The rules as the author of the four stages.
#pragma once

#include "write/stages/stage.h"

namespace lorimer::rules {

class Writer : public stages::Writer {
 public:
  explicit Writer(const stages::Workshop& workshop) : workshop_(workshop) {}

  harness::Author author() const override { return harness::Author::kRules; }
  void write_documents(stages::Draft& draft) override;
  void write_units(stages::Draft& draft) override;
  void write_prototype(stages::Draft& draft) override;
  /// Drops the calls that earlier trials showed to be dead or slow, and explains the harness.
  stages::Body write_harness(stages::Draft& draft) override;

 private:
  const stages::Workshop& workshop_;
};

}  // namespace lorimer::rules
