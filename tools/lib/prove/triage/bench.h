// A harness on which triage replays inputs.
#pragma once

#include "prove/harness/listing.h"
#include "prove/trial/probe.h"

namespace lorimer::triage {

struct Bench {
  /// Throws a trial::Rejection.
  Bench(const project::Layout& layout, const harness::Listing& listing, bool earlier);

  /// The input's fault, and those behind it if it is a leak that may be the project's.
  std::vector<trial::Fault> faults_of(const std::string& input);

  /// While one fault is studied, the project's other leaks are stepped round.
  void isolate(const trial::Fault& fault);

  const std::string& id() const { return target.description().id; }

  std::string code;
  /// The harness has been rewritten since, or rejected.
  bool earlier;
  trial::Target target;
  trial::Probe probe;
  /// Leaks under calls that are vouched for. One that most inputs show would hide all else.
  std::vector<trial::Fault> leaks;
};

}  // namespace lorimer::triage
