#include "ship/pipeline/division.h"

#include "base/json.h"
#include "ship/pipeline/emission.h"
#include "ship/pipeline/schedule.h"
#include "write/stages/draft.h"
#include "write/stages/parts.h"

namespace lorimer::pipeline {
namespace {

/// Its target keeps its name, and so its corpus and seeds.
bool is_in_use(const project::Layout& layout, const std::string& id) {
  return fs::exists(layout.harness(id).edits()) ||
         fs::exists(layout.corpus(harness::Description{.id = id}.target_name()));
}

stages::Draft draft_of(const protocol::Part& part, stages::Draft whole) {
  whole.triplet.id += "_" + part.name;
  whole.triplet.shared.clear();
  whole.protocol = part.protocol;
  whole.purpose = part.purpose;
  if (!part.checks) whole.check.reset();
  whole.program.reset();
  whole.parts.clear();
  whole.code.clear();
  // The whole tells of these.
  whole.left_out.clear();
  whole.failed.clear();
  whole.suspects.clear();
  return whole;
}

std::vector<stages::Draft> parts_of(const project::Layout& layout, const std::string& id) {
  const project::HarnessLayout folder = layout.harness(id);
  const harness::Result result = load_result(folder).value_or(harness::Result());
  // Only one that stays whole gets a long trial of its own.
  if (!result.proven || result.author != harness::Author::kRules || result.endured ||
      !fs::exists(folder.stage(3)) || is_in_use(layout, id))
    return {};
  stages::Draft whole = stages::load_draft(folder.stage(3));
  if (whole.parts.empty()) return {};
  // A part may need a maker that the whole could do without.
  whole.contracts.merge(stages::load_draft(folder.stage(2)).contracts);
  std::vector<stages::Draft> drafts;
  for (const protocol::Part& part : whole.parts) {
    const std::string own = drafts.emplace_back(draft_of(part, whole)).triplet.id;
    if (contains(scheduled_ids(layout), own) && stages::whole_of(layout, own) != id) return {};
  }
  return drafts;
}

bool write_document_if_changed(const Path& file, Json document) {
  document["format"] = kFormat;
  const std::string text = json_text(document) + "\n";
  if (fs::exists(file) && read_file(file) == text) return false;
  write_file(file, text);
  return true;
}

}  // namespace

bool divide_long_harnesses(const project::Layout& layout) {
  Strings wanted;
  bool any = false;
  std::set<std::string> wholes;
  for (const Chosen& chosen : choose(layout).chosen) {
    const std::string whole = stages::whole_of(layout, chosen.id);
    wholes.insert(whole.empty() ? chosen.id : whole);
  }
  for (const std::string& whole : wholes) {
    for (const stages::Draft& part : parts_of(layout, whole)) {
      const std::string& id = wanted.emplace_back(part.triplet.id);
      write_document_if_changed(layout.harness(id).triplet(), part.triplet);
      any |= write_document_if_changed(stages::inheritance_of(layout, id), part) ||
             !load_result(layout.harness(id));
      write_if_changed(stages::lineage_of(layout, id), whole + "\n");
    }
  }
  const Strings parts = part_ids(layout);
  for (const std::string& id : parts) {
    if (!contains(wanted, id) && !is_in_use(layout, id)) fs::remove(stages::lineage_of(layout, id));
  }
  if (!parts.empty()) write_order(layout);
  return any;
}

}  // namespace lorimer::pipeline
