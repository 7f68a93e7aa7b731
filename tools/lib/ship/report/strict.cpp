#include "ship/report/strict.h"

#include "base/table.h"
#include "ship/report/work.h"

namespace lorimer::report {

bool is_strict(const std::string& value) {
  if (contains(Strings{"1", "yes", "true", "on"}, lower(value))) return true;
  if (contains(Strings{"0", "no", "false", "off"}, lower(value))) return false;
  throw UsageError("STRICT={}: expected 1 or 0", value);
}

void check_strictly(const Summary& summary, const project::Layout& layout) {
  const Depth outcome = summary.outcome ? *summary.outcome : judge_outcome(load_work(layout)).outcome;
  if (outcome != Depth::kDeep) throw Error("STRICT: the outcome is {}", name_of(outcome));
  const long bugs = triage::load_findings(layout.findings()).open_bugs();
  if (bugs > 0) throw Error("STRICT: {}", counted(bugs, "open bug"));
}

}  // namespace lorimer::report
