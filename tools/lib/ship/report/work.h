// A finished work folder, read once for the summary and the page.
#pragma once

#include "learn/facts/facts.h"
#include "learn/graph/labels.h"
#include "learn/graph/triplets.h"
#include "learn/traces/traces.h"
#include "prove/coverage/coverage.h"
#include "prove/harness/result.h"
#include "prove/triage/findings.h"
#include "ship/pipeline/selection.h"
#include "target/project/layout.h"

namespace lorimer::report {

/// What became of a triplet.
enum class Fate {
  kEmitted,
  /// Proven, but not chosen.
  kOmitted,
  kRejected,
  /// A tool failed, so nothing is known of the triplet.
  kFailed,
  /// Not started within the budget.
  kLeft,
  /// Not worth trying, by the judgement of `triplet`.
  kDeferred,
};
LORIMER_NAMES(Fate, "emitted", "omitted", "rejected", "failed", "left", "deferred")

struct TripletWork {
  graph::Triplet triplet;
  Fate fate = Fate::kLeft;
  /// Empty for an emitted one.
  std::string why;
  /// Blank unless the triplet was tried to its end.
  harness::Result result;
  /// These three are blank unless the harness is proven.
  harness::Description description;
  int branches = 0;
  int functions = 0;
  /// These are blank unless it is emitted.
  pipeline::Chosen chosen;
  coverage::Coverage coverage;
  int accepted_seeds = 0;
  int refused_seeds = 0;
};

struct Work {
  project::Layout layout;
  facts::Facts facts;
  traces::Traces traces;
  graph::Labels labels;
  /// The emitted ones first, by their coverage; then the others by fate and rank.
  std::vector<TripletWork> triplets;
  /// Of the emitted harnesses together.
  coverage::Coverage coverage;
  coverage::Inventory inventory;
  std::vector<triage::Finding> findings;
};

Work load_work(const project::Layout& layout);
/// As it will be once that selection is emitted.
Work load_work(const project::Layout& layout, const pipeline::Selection& selection);

/// A key of Facts::code as coverage spells it, which is without the folder of a static function's file.
inline std::string coverage_key(const std::string& code_key) {
  return code_key.substr(code_key.rfind('/') + 1);
}

}  // namespace lorimer::report
