#include "measure/results/report.h"

#include "base/json.h"
#include "measure/campaign/executors.h"
#include "measure/results/findings.h"
#include "measure/results/pages.h"
#include "measure/results/tables.h"

namespace lorimer::results {
namespace {

using campaign::Status;

/// Made for publishing, so it tells how many crashes there were, but not where, and quotes no error.
std::string markdown_report(const Results& results) {
  Strings parts = {fmt::format("# Batch {}\n", markdown_text(results.batch.name)),
                   markdown_text(description(results)) + "\n"};
  for (const std::string& caveat : caveats(results)) parts.push_back(markdown_text(caveat) + "\n");
  Table problems = problems_table(results);
  problems.header.pop_back();
  for (Strings& row : problems.rows) row.pop_back();
  for (const Table& table :
       {overall_table(results), branches_table(results), contrasts_table(results), details_table(results),
        finds_table(results), model_table(results), yield_table(results), problems, setup_table(results)}) {
    if (!table.rows.empty()) parts.push_back(markdown(table));
  }
  return join(parts, "\n");
}

}  // namespace

Results write_report(const campaign::Campaign& campaign) {
  const campaign::Layout& layout = campaign.layout;
  triage_crashes(campaign);
  Results results = {.batch = campaign.batch, .trials = measured_trials(campaign)};
  for (const std::string& name : campaign.experiment().projects) {
    const auto [project, reach] = study(campaign, name, results.trials);
    write_source_pages(layout, project, reach);
    results.projects.push_back(project);
  }
  results.overall = across(results.projects);

  save(layout.results(), results);
  write_file(layout.markdown(), markdown_report(results));
  write_file(layout.csv("trials"), csv(trials_data(results)));
  write_file(layout.csv("curves"), csv(curves_data(results)));
  write_page(layout, results);
  return results;
}

std::string terminal_text(const Results& results, const campaign::Layout& layout) {
  Table problems = problems_table(results);
  for (Strings& row : problems.rows) row.back() = row.back().substr(0, row.back().find('\n'));
  Strings parts;
  for (const Table& table :
       {branches_table(results), overall_table(results), crashes_table(results), problems}) {
    if (!table.rows.empty()) parts.push_back(plain_text(table));
  }
  for (const std::string& caveat : caveats(results)) parts.push_back(caveat + "\n");
  parts.push_back(fmt::format("Report: {}\n", layout.page().string()));
  return join(parts, "\n");
}

std::string status_text(const campaign::Campaign& campaign) {
  const campaign::Experiment& experiment = campaign.experiment();
  const std::string activity = campaign::activity(campaign.layout);
  const char* const at_rest =
      campaign.unfinished_trials().empty() ? "complete" : "stopped; the command that started it resumes it";
  Table table = {.title = fmt::format("{}: {}", campaign.batch.name,
                                      activity.empty() ? at_rest : "running (" + activity + ")"),
                 .header = {"project", "set", "mode", "fuzzed", "trials"}};
  for (const campaign::SetId& set : campaign.sets()) {
    for (const campaign::Mode mode : experiment.modes) {
      std::map<Status, int> counts;
      double seconds = 0;
      for (int number = 1; number <= experiment.trials; ++number) {
        const campaign::Trial trial = campaign.state_of({set, mode, number});
        ++counts[trial.status];
        seconds += trial.seconds;
      }
      Strings states;
      for (const auto& [status, count] : counts)
        states.push_back(fmt::format("{} {}", count, name_of(status)));
      table.rows.push_back({set.project, set.harness_set, name_of(mode), campaign::duration_text(seconds),
                            join(states, ", ")});
    }
  }
  return plain_text(table);
}

}  // namespace lorimer::results
