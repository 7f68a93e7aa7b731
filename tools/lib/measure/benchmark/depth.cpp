#include "measure/benchmark/depth.h"

#include "base/table.h"
#include "learn/graph/labels.h"
#include "target/project/recipe.h"

namespace lorimer::benchmark {
namespace {

using statistics::Sample;

void count_functions(const project::Layout& layout, Depth& depth) {
  std::set<std::string> reached;
  const campaign::Layout batch(layout.root() / depth.as_shipped.batch);
  for (const campaign::Trial& trial : depth.as_shipped.generated.trials) {
    for (const std::string& key :
         campaign::read<coverage::Coverage>(batch.trial(trial).coverage()).functions.reached)
      reached.insert(coverage::bare_name(key));
  }
  for (const graph::Label& label : graph::load_labels(layout.labels()).functions) {
    if (!label.rejected.empty()) continue;
    ++depth.callable;
    depth.executed += reached.contains(label.name) ? 1 : 0;
  }
}

/// Adds a figure to those that are summed up, and spells it.
std::string ratio(Sample& sample, std::optional<double> value) {
  return value ? fmt::format("{:.2f}", sample.emplace_back(*value)) : kNoFigure;
}

std::string share(Sample& sample, double part, double whole) {
  return whole > 0 ? fmt::format("{:.1f}%", sample.emplace_back(100 * part / whole)) : kNoFigure;
}

std::string mean_text(const Sample& ratios) {
  return ratios.empty() ? kNoFigure : fmt::format("{:.2f}", statistics::geometric_mean(ratios));
}

std::string median_text(const Sample& shares) {
  return shares.empty() ? kNoFigure : fmt::format("{:.1f}%", statistics::median(shares).value);
}

}  // namespace

Depth measure_depth(const Path& workdir, const std::string& project, const campaign::Experiment& experiment,
                    int jobs) {
  project::check_project_name(project);
  const project::Layout layout(workdir / project);
  Depth depth = {.project = project};
  try {
    campaign::Experiment bare = experiment;
    bare.bare = true;
    if (!project::load_recipe(layout.recipe()).baseline.harnesses.empty())
      depth.bare = results::compare(layout, bare, jobs);
    depth.as_shipped = results::compare(layout, experiment, jobs);
    if (!project::load_project(layout).application) count_functions(layout, depth);
  } catch (const Error& error) {
    depth.failure = error.what();
  }
  return depth;
}

std::string markdown(const std::vector<Depth>& depths) {
  Table table = {
      .title = "Branches reached",
      .note =
          "Medians of the trials. The last row has the geometric mean of the ratios, and the median of the "
          "shares.",
      .header = {"Project", "In all", "Generated", "Share of all", "Maintainers'", "Ratio", "Ratio, bare",
                 "Only the maintainers reach", "Callable functions run", "Distinct crashes"}};
  Sample of_all, shipped, bare, theirs_alone, functions;  // NOLINT(readability-isolate-declaration)
  std::string failures;
  for (const Depth& depth : depths) {
    const results::Comparison& one = depth.as_shipped;
    if (!depth.failure.empty()) {
      failures += fmt::format("\n- {}: {}\n", depth.project, markdown_text(depth.failure));
      continue;
    }
    const results::Side theirs = one.maintainers.value_or(results::Side());
    table.rows.push_back(
        {depth.project, count_text(one.totals.branches), count_text(one.generated.branches),
         share(of_all, one.generated.branches, one.totals.branches),
         one.maintainers ? count_text(theirs.branches) : kNoFigure, ratio(shipped, one.ratio),
         ratio(bare, depth.bare ? depth.bare->ratio : std::nullopt),
         share(theirs_alone, theirs.only_branches, theirs.branches),
         share(functions, depth.executed, depth.callable), count_text(one.generated.crashes.size())});
  }
  table.rows.push_back({"All", "", "", median_text(of_all), "", mean_text(shipped), mean_text(bare),
                        median_text(theirs_alone), median_text(functions), ""});
  return lorimer::markdown(table) + failures;
}

}  // namespace lorimer::benchmark
