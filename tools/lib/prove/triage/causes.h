// Failing inputs, sorted by what seems to cause them.
#pragma once

#include <list>

#include "prove/triage/bench.h"

namespace lorimer::triage {

/// The inputs on which one harness fails in one way and place.
struct Symptom {
  Bench* bench;
  /// The first seen.
  trial::Fault fault;
  /// See trial::fault_name.
  std::string name;
  /// For a bad access, the project's line that made it. Lines compare only within one build.
  std::string place;
  int count = 0;
  /// An input that a finding already keeps shows it.
  bool kept = false;
};

/// Symptoms with one name, or bad accesses of any kind in one line, however it was reached.
struct Cause {
  std::list<Symptom> symptoms;
  /// A finding stands for it.
  bool reported = false;
  /// Harnesses that show it by their own fault.
  std::vector<const Bench*> at_fault;

  bool shows(const std::string& name) const;
};

class Causes {
 public:
  struct Seen {
    Cause* cause;
    Symptom* symptom;
  };

  /// What one input shows. Empty if it runs to its end.
  std::vector<Seen> observe(Bench& bench, const std::string& input);
  struct Unexplained {
    /// They ran to their end.
    Strings harmless;
    /// Time-outs that were not run, since each takes so long.
    Strings waiting;
  };
  /// The smallest first.
  Unexplained observe_all(Bench& bench, std::vector<Path> inputs);

  std::list<Cause>& all() { return causes_; }

 private:
  std::vector<Seen> sort_in(Bench& bench, const std::vector<trial::Fault>& faults);

  std::list<Cause> causes_;
};

}  // namespace lorimer::triage
