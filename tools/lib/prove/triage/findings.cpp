#include "prove/triage/findings.h"

#include "base/json.h"
#include "base/template.h"

namespace lorimer::triage {

Findings load_findings(const Path& file) {
  return fs::exists(file) ? load<Findings>(file) : Findings();
}

std::string findings_html(const Path& file) {
  const Findings all = load_findings(file);
  Json shown = Json::array();
  for (const Finding& finding : all.findings) {
    Json& values = shown.emplace_back(finding);
    values["reproducer_text"] =
        finding.reproducer.empty() ? "" : read_file(file.parent_path() / finding.reproducer);
    values["report_text"] = finding.report.empty() ? "" : read_file(file.parent_path() / finding.report);
  }
  return render(
      "report-templates/findings.html",
      {{"findings", shown},
       {"not_reproduced", all.not_reproduced.empty() ? "" : std::to_string(all.not_reproduced.size())}});
}

}  // namespace lorimer::triage
