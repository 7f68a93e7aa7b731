#include "measure/results/tables.h"

namespace lorimer::results {
namespace {

using campaign::Trial;

/// Sums over a project's llm-mutated trials.
struct MutatedWork {
  mutation::Figures model;
  double seconds = 0;
  double other_executions = 0;
  double havoc_finds = 0;
};

MutatedWork mutated_work(const Results& results, const std::string& project) {
  MutatedWork work;
  for (const Trial& trial : results.trials) {
    if (trial.project != project || !trial.mutation || trial.mode != campaign::Mode::kLlmMutated) continue;
    work.model.requests += trial.mutation->requests;
    work.model.valid_replies += trial.mutation->valid_replies;
    work.model.executions += trial.mutation->executions;
    work.model.new_entries += trial.mutation->new_entries;
    work.model.usage += trial.mutation->usage;
    work.model.model_cpu_seconds += trial.mutation->model_cpu_seconds;
    work.seconds += trial.seconds;
    work.other_executions += static_cast<double>(trial.executions - trial.mutation->executions);
    work.havoc_finds += trial.finds.contains("havoc") ? trial.finds.at("havoc") : 0;
  }
  return work;
}

}  // namespace

Table model_table(const Results& results) {
  Table table = {
      .title = "The model",
      .note = "Summed over the llm-mutated trials. Its CPU time is known only if it ran with them.",
      .header = {"Project", "Model", "Requests", "Valid replies", "Queue entries", "Tokens", "Model's CPU",
                 "Fuzzer's CPU"}};
  for (const auto& [project, source] : results.batch.models) {
    const MutatedWork work = mutated_work(results, project);
    const mutation::Figures& sum = work.model;
    table.rows.push_back({project, fmt::format("{} ({})", source.model, source.tuned() ? "tuned" : "base"),
                          count_text(sum.requests), count_text(sum.valid_replies),
                          count_text(sum.new_entries), count_text(sum.usage.tokens()),
                          source.is_local() ? campaign::duration_text(sum.model_cpu_seconds) : kNoFigure,
                          campaign::duration_text(work.seconds)});
  }
  return table;
}

Table yield_table(const Results& results) {
  Table table = {
      .title = "Finds for the effort",
      .note =
          "Summed over the llm-mutated trials. AFL++ does not count executions by stage, so havoc's are "
          "all but the model's.",
      .header = {"Project", "Valid replies", "Inputs made of them", "Their finds", "For 1,000 replies",
                 "Other executions", "Havoc's finds", "For 1,000 executions"}};
  const auto rate = [](double finds, double effort) {
    return effort > 0 ? fmt::format("{:.2f}", 1000 * finds / effort) : kNoFigure;
  };
  for (const auto& [project, source] : results.batch.models) {
    const MutatedWork work = mutated_work(results, project);
    const mutation::Figures& sum = work.model;
    table.rows.push_back({project, count_text(sum.valid_replies), count_text(sum.executions),
                          count_text(sum.new_entries), rate(sum.new_entries, sum.valid_replies),
                          count_text(work.other_executions), count_text(work.havoc_finds),
                          rate(work.havoc_finds, work.other_executions)});
  }
  return table;
}

}  // namespace lorimer::results
