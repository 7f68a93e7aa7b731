#include "prove/triage/findings.h"

#include "base/json.h"
#include "base/letters.h"
#include "base/template.h"
#include "prove/trial/sightings.h"

namespace lorimer::triage {
namespace {

/// Format 1 kept a finding's harness only in the harness's folder or in a sighting there.
void copy_harness(const project::Layout& layout, const Finding& finding) {
  const Exhibit exhibit = exhibit_of(layout.findings(), finding.id);
  project::HarnessLayout from = layout.harness(finding.harness);
  for (const trial::Sighting& sighting : trial::sightings_of(layout.harness(finding.harness))) {
    if (!finding.earlier_harness.empty() && sighting.fault_name == finding.id) from = sighting.folder;
  }
  for (const Path& file : {from.source(), from.description()}) {
    if (fs::exists(file) && !fs::exists(exhibit.root / file.filename()))
      write_file(exhibit.root / file.filename(), read_file(file));
  }
}

std::string text_if_kept(const Path& file, const std::string& name) {
  const Path kept = file.parent_path() / name;
  return fs::is_regular_file(kept) ? read_file(kept) : "";
}

}  // namespace

Findings load_findings(const Path& file) {
  return fs::exists(file) ? load<Findings>(file) : Findings();
}

Findings load_ledger(const project::Layout& layout) {
  Findings all = load_findings(layout.findings());
  for (Finding& finding : all.findings) {
    const bool of_format_1 = finding.id.empty();
    if (of_format_1) finding.id = finding.fault = Path(finding.input).parent_path().filename();
    if (finding.id.empty()) finding.id = fingerprint(json_text(finding));
    if (!is_plain(finding.id, "-"))
      throw Error("{}: \"{}\" cannot be a finding's id", layout.findings().string(), finding.id);
    if (of_format_1) copy_harness(layout, finding);
  }
  return all;
}

void save_findings(const Path& file, Findings all) {
  std::ranges::stable_sort(all.findings, {},
                           [](const Finding& finding) { return std::pair(finding.status, finding.verdict); });
  Json document = all;
  const Json before = fs::exists(file) ? read_document(file).value("findings", Json::array()) : Json::array();
  for (Json& finding : document["findings"]) {
    for (const Json& old : before) {
      if (old.value("input", "") == finding["input"]) finding.insert(old.begin(), old.end());
    }
  }
  write_document(file, document);
}

std::string Findings::unused_id(std::string fault) const {
  while (std::ranges::count(findings, fault, &Finding::id) > 0) fault = fingerprint(fault);
  return fault;
}

void Exhibit::make_way() const {
  const Exhibit earlier = also(fingerprint(read_file(harness().source()) + read_file(input())));
  for (const Path& file : files_below(root)) {
    if (file.parent_path() == root) write_file(earlier.root / file.filename(), read_file(file));
  }
}

std::vector<Exhibit> Exhibit::others() const {
  std::vector<Exhibit> found;
  for (const Path& file : files_below(root / "also")) {
    if (const Exhibit other = {file.parent_path()}; file == other.input()) found.push_back(other);
  }
  return found;
}

void Exhibit::keep(std::string_view bytes, std::string_view code,
                   const harness::Description& description) const {
  write_file(harness().source(description.cxx), code);
  save(harness().description(), description);
  write_file(input(), bytes);
}

std::string findings_html(const Path& file) {
  const Findings all = load_findings(file);
  Json shown = Json::array();
  for (const Finding& finding : all.findings) {
    Json& values = shown.emplace_back(finding);
    values["closed"] = finding.status != Status::kOpen;
    values["reproducer_text"] = text_if_kept(file, finding.reproducer);
    values["report_text"] = text_if_kept(file, finding.report);
  }
  return render(
      "report-templates/findings.html",
      {{"findings", shown},
       {"not_reproduced", all.not_reproduced.empty() ? "" : std::to_string(all.not_reproduced.size())}});
}

}  // namespace lorimer::triage
