#include "ship/report/strict.h"

#include "base/json.h"
#include "ship/report/figures.h"
#include "ship/report/work.h"

namespace lorimer::report {
namespace {

/// From the file and not the summary, since a user may have dismissed one since.
long open_bugs(const project::Layout& layout) {
  if (!fs::exists(layout.findings())) return 0;
  return std::ranges::count_if(
      read_document(layout.findings()).value("findings", Json::array()), [](const Json& finding) {
        return finding.value("verdict", "") == "bug" && finding.value("status", "open") == "open";
      });
}

}  // namespace

bool is_strict(const std::string& value) {
  if (contains(Strings{"1", "yes", "true", "on"}, lower(value))) return true;
  if (contains(Strings{"0", "no", "false", "off"}, lower(value))) return false;
  throw UsageError("STRICT={}: expected 1 or 0", value);
}

void check_strictly(const Summary& summary, const project::Layout& layout) {
  const Depth outcome = summary.outcome ? *summary.outcome : judge_outcome(load_work(layout)).outcome;
  if (outcome != Depth::kDeep) throw Error("STRICT: the outcome is {}", name_of(outcome));
  if (const long bugs = open_bugs(layout); bugs > 0) throw Error("STRICT: {}", counted(bugs, "open bug"));
}

}  // namespace lorimer::report
