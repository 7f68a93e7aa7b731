// A crash is evidence, not a verdict. This is the one place, for trials and for triage, that decides by
// experiment whose fault it is.
#pragma once

#include "prove/trial/probe.h"

namespace lorimer::trial {

enum class Blame { kBug, kHarness, kResource, kUnclear };
LORIMER_NAMES(Blame, "bug", "harness", "resource", "unclear")

/// Documents to compare the failing one with.
struct References {
  /// Some that the project probably accepts, the likeliest first.
  Strings documents;
  /// The failing document is one of the project's sample files, unchanged.
  bool pristine = false;
};

struct Judgement {
  Blame blame = Blame::kUnclear;
  Strings evidence;
  /// With no more of the trailer's choices than it needs.
  Fault fault;
  /// The project function at the harness's line where it happened.
  std::string call;
  /// It takes optional calls besides the one that failed, so their order may be the fault.
  bool needs_sequence = false;
  /// It is the project's whatever the document, since the author vouches for every call.
  bool vouched = false;
  /// It shows on the empty document, on junk or on most samples.
  bool shallow = false;
  /// What the rollback is told, should the harness be to blame.
  harness::Failure failure;
};

/// `fault` must happen when its input runs alone.
Judgement judge(Probe& probe, const Fault& fault, const References& references);

/// How many of the documents, with the fault's trailer, fail as it did. The count ends at `enough`.
int count_failures(Probe& probe, const Fault& fault, const Strings& documents, int enough);

/// The fault with its suspects, without any experiment.
harness::Failure describe(Probe& probe, const Fault& fault);

}  // namespace lorimer::trial
