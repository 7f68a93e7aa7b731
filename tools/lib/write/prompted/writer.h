// A language model as the author of the four stages. It is shown the rules' evidence.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "write/model/client.h"
#include "write/stages/stage.h"

namespace lorimer::prompted {

enum class Strategy {
  kStaged,
  /// One prompt for the whole harness, and repair on error. Only stage 4 runs.
  kOneShot,
};
LORIMER_NAMES(Strategy, "staged", "one-shot")

class Writer : public stages::Writer {
 public:
  /// `effort` multiplies how many of a triplet's functions the model is given.
  Writer(const stages::Workshop& workshop, const model::Client& client, Strategy strategy, long effort)
      : workshop_(workshop), client_(client), strategy_(strategy), effort_(effort) {}

  harness::Author author() const override { return harness::Author::kModel; }
  void write_documents(stages::Draft& draft) override;
  void write_units(stages::Draft& draft) override;
  void write_prototype(stages::Draft& draft) override;
  stages::Body write_harness(stages::Draft& draft) override;

 private:
  /// The rules' documents for the functions that matter most.
  void gather_evidence(stages::Draft& draft) const;
  /// The prompt of that name, after what is known of the functions.
  model::Request request(const stages::Draft& draft, const std::string& prompt, nlohmann::json values,
                         const Strings& functions) const;

  const stages::Workshop& workshop_;
  const model::Client& client_;
  const Strategy strategy_;
  const long effort_;
};

}  // namespace lorimer::prompted
