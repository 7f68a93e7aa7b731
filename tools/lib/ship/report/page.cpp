#include "ship/report/page.h"

#include "base/json.h"
#include "base/template.h"
#include "ship/report/figures.h"
#include "ship/report/grounds.h"
#include "ship/report/listings.h"
#include "ship/report/wording.h"
#include "ship/report/work.h"

namespace lorimer::report {
namespace {

double per_hundred(int part, int whole) {
  return whole == 0 ? 0 : 100.0 * part / whole;
}

Json tile(const std::string& figure, std::string_view label, const std::string& note) {
  return {{"figure", figure}, {"label", label}, {"note", note}};
}

Json share_tile(const Share& share, std::string_view label) {
  Json values = tile(percent(share.reached, share.total), label,
                     fmt::format("{} of {}", count_text(share.reached), count_text(share.total)));
  values["share"] = per_hundred(share.reached, share.total);
  return values;
}

Json tiles(const Work& work, const Summary& summary) {
  const size_t emitted = summary.harnesses.size();
  return {
      tile(count_text(emitted), emitted == 1 ? "harness" : "harnesses",
           fmt::format("of {} proven, {} tried", summary.proven(), summary.tried())),
      share_tile(summary.coverage.branches, "of branches"),
      share_tile(summary.coverage.functions, "of functions"),
      tile(count_text(work.findings.size()), work.findings.size() == 1 ? "finding" : "findings",
           work.findings.empty() ? "in the trials" : findings_text(summary)),
      tile(duration(summary.time.seconds), "to generate", duration(summary.time.cpu_seconds) + " of CPU")};
}

std::string headline(const Summary& summary) {
  if (summary.harnesses.empty()) return fmt::format("No harness: {}.", why_no_harness(summary));
  return fmt::format("{} gave {}{}: {}.", counted(summary.functions, "function"),
                     counted(summary.triplets, "triplet"),
                     summary.function.empty() ? "" : " towards " + summary.function, fates_text(summary));
}

Json entry_values(const Entry& entry) {
  return {{"function", entry.function},
          {"driven", entry.driven},
          {"reach", percent(entry.reached, entry.branches)},
          {"obstacle", entry.obstacle},
          {"has_tried", !entry.tried.empty()},
          {"tried", entry.tried},
          {"hint", hint_text(entry.hint)}};
}

/// The facts of one triplet: lists of names, and lines of text.
Json rows(const TripletWork& one) {
  Json list = Json::array();
  const auto row = [&list](std::string_view label, const char* kind, const Strings& items) {
    if (!items.empty()) list.push_back({{"label", label}, {kind, items}});
  };
  row("Way in (ISF)", "names", {one.triplet.isf});
  row("Processing (PRF)", "names", one.triplet.prf);
  row("Helpers (HPF)", "names", one.triplet.hpf);
  row("Undone by", "names", one.triplet.inverse);
  row("Not called", "lines", one.result.left_out);
  if (!one.result.proven) return list;

  const harness::Description& description = one.description;
  row("Input", "lines",
      {fmt::format(
          "{}, {}{}", description.input_format, description.text ? "text" : "binary",
          description.trailer == 0 ? "" : ", then " + counted(description.trailer, "byte") + " of choices")});
  std::string reach = counted(one.branches, "branch") + " in " + counted(one.functions, "function");
  if (one.fate == Fate::kEmitted) {
    reach += fmt::format("; {} reached by no other emitted harness", count_text(one.chosen.own_branches));
  }
  row("Coverage", "lines", {reach});
  Strings refinements;
  for (const harness::Refinement& tried : one.result.refinements)
    refinements.push_back(fmt::format("{}, at {}: {}", tried.kept ? "kept" : "not kept",
                                      counted(tried.branches, "branch"), tried.changes));
  row("Refinement", "lines", refinements);
  return list;
}

Json journal(const harness::Result& result) {
  Json entries = Json::array();
  for (const harness::Attempt& attempt : result.attempts) {
    const auto& failure = attempt.failure;
    entries.push_back(
        {{"stage", attempt.stage},
         {"author", attempt.author},
         {"alternative", attempt.alternative},
         {"reason", failure ? name_of(failure->reason) : ""},
         {"detail", failure ? failure->detail : ""},
         {"next", attempt.back_to == 0 ? "given up" : fmt::format("back to stage {}", attempt.back_to)}});
  }
  return entries;
}

std::string remark(const TripletWork& one) {
  if (one.fate == Fate::kEmitted) {
    return fmt::format("by the {}, {}", name_of(one.description.author), counted(one.chosen.seeds, "seed"));
  }
  const auto& rejection = one.result.rejection;
  return (rejection ? name_of(rejection->reason) + ": " : "") + one.why.substr(0, one.why.find('\n'));
}

Json triplet_card(const TripletWork& one, const Work& work) {
  const bool tried = !one.result.attempts.empty();
  const Path source = work.layout.harness(one.triplet.id).source();
  const auto grounds = one.fate == Fate::kEmitted ? grounds_of(one, work) : std::vector<Grounds>();
  return {{"id", one.triplet.id},
          {"has_grounds", !grounds.empty()},
          {"grounds", grounds},
          {"outcome", one.fate},
          {"title", one.fate == Fate::kEmitted ? one.description.target_name() : one.triplet.id},
          {"remark", remark(one)},
          {"why", one.why},
          {"branches", one.result.proven ? counted(one.branches, "branch") : ""},
          {"share", per_hundred(one.branches, work.coverage.branches.total)},
          {"rows", rows(one)},
          {"has_journal", tried},
          {"journal", journal(one.result)},
          {"source_title", one.result.proven ? "Source" : "The last attempt"},
          {"source", tried && fs::exists(source) ? read_file(source) : ""}};
}

/// Graphviz has escaped the project's names. Its XML prologue has no place in a page.
std::string graph(const project::Layout& layout) {
  const std::string picture = fs::exists(layout.sfg_picture()) ? read_file(layout.sfg_picture()) : "";
  return picture.substr(std::min(picture.find("<svg"), picture.size()));
}

Json steps(const Costs& costs) {
  Json list = Json::array();
  for (const StepCost& cost : costs.steps) {
    list.push_back({{"step", cost.step},
                    {"wall", duration(cost.seconds)},
                    {"cpu", duration(cost.cpu_seconds)},
                    {"memory", megabytes(cost.peak_kilobytes)}});
  }
  return list;
}

}  // namespace

std::string page_text(const Work& work, const Summary& summary) {
  Json values = {{"project", summary.project},
                 {"version", summary.version},
                 {"lorimer", summary.lorimer},
                 {"seed", summary.seed},
                 {"headline", headline(summary)},
                 {"outcome_text", outcome_text(summary)},
                 {"deep", summary.outcome == Depth::kDeep},
                 {"findings_text", findings_text(summary)},
                 {"next", has_next_step(summary) ? next_command(summary, work.layout) : ""},
                 {"listings", listings(work)},
                 {"clients", summary.unused_clients},
                 {"notes", summary.notes},
                 {"tiles", tiles(work, summary)},
                 {"findings", triage::findings_html(work.layout.findings())},
                 {"authorship", authorship_lines(summary)},
                 {"unreached", summary.unreached},
                 {"graph", graph(work.layout)},
                 {"steps", steps(summary.time)}};
  if (const Entry* missed = first_missed(summary)) values["missed"].push_back(entry_values(*missed));
  for (Json& listing : values["listings"]) listing["has_passages"] = !listing["passages"].empty();
  for (const Entry& entry : summary.entries) values["entries"].push_back(entry_values(entry));
  for (const TripletWork& one : work.triplets) {
    values[one.fate == Fate::kEmitted ? "emitted" : "others"].push_back(triplet_card(one, work));
  }
  for (const auto& label : work.labels.functions) {
    values[label.rejected.empty() ? "usable" : "unusable"].push_back({{"name", label.name},
                                                                      {"roles", label.roles},
                                                                      {"evidence", label.evidence},
                                                                      {"rejected", label.rejected}});
  }
  values["usable_count"] = counted(values["usable"].size(), "function");
  for (const std::string list :
       {"emitted", "others", "unreached", "unusable", "entries", "clients", "listings"}) {
    values["has_" + list] = !values[list].empty();
  }
  return render("report-templates/generation.html", values);
}

void write_reports(const project::Layout& layout) {
  const Work work = load_work(layout);
  const Summary summary = summarise(work);
  write_file(layout.report(), page_text(work, summary));
  save_summary(layout, summary);
}

}  // namespace lorimer::report
