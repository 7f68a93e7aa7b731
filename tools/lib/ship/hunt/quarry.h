// What is fuzzed: the emitted harnesses, and the project's own that pass the trial.
#pragma once

#include <list>

#include "prove/trial/target.h"
#include "ship/hunt/corpus.h"
#include "ship/report/work.h"

namespace lorimer::hunt {

struct Prey {
  Prey(const project::Layout& layout, const project::HarnessLayout& folder);

  trial::Target built;
  Corpus corpus;
  /// Under libFuzzer and AddressSanitizer.
  ossfuzz::Target target;
};

class Quarry {
 public:
  /// Each corpus is given its harness's seeds. With a git revision as `since`, only the emitted harnesses
  /// that bear on the change are taken.
  Quarry(const report::Work& work, const std::string& since);

  std::list<Prey>& all() { return all_; }
  Prey* find(const std::string& target);

 private:
  void add_emitted(const report::Work& work, const std::string& since);
  void add_projects_own(const report::Work& work);

  std::list<Prey> all_;
};

}  // namespace lorimer::hunt
