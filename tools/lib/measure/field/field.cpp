#include "measure/field/field.h"

#include "base/file_lock.h"
#include "base/json.h"
#include "measure/field/verdicts.h"
#include "measure/statistics/statistics.h"
#include "ship/report/summary.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::field {
namespace {

constexpr size_t kMissedListed = 10;

std::vector<coverage::Extent> missed_by(const Fuzzed& generated, const Fuzzed& reference) {
  std::vector<coverage::Extent> missed =
      coverage::unreached(reference.measured.inventory, generated.measured.project.functions.reached);
  std::erase_if(missed, [&](const coverage::Extent& extent) {
    return !reference.measured.project.functions.reached.contains(extent.function);
  });
  missed.resize(std::min(missed.size(), kMissedListed));
  return missed;
}

void compare(const Fuzzed& generated, const Fuzzed& reference, Row& row) {
  row.generated = generated.side;
  row.missed = missed_by(generated, reference);
  if (row.reference.branches > 0) row.ratio = 1.0 * row.generated.branches / row.reference.branches;
  if (row.deep.empty()) return;
  row.entered = generated.entered(row.deep);
  if (!row.generation.outcome.empty()) row.agrees = (row.generation.outcome == "deep") == *row.entered;
}

/// What the emitted harnesses reached in their trials.
Fuzzed as_tried(const project::Layout& layout) {
  const report::Summary summary = report::load_summary(layout);
  Fuzzed tried = {.side = {.branches = summary.coverage.branches.reached}};
  for (const auto& harness : summary.harnesses) {
    tried.side.targets.push_back(harness.name);
    tried.measured.project.functions.reached.merge(
        load<coverage::Coverage>(layout.harness(harness.id).coverage()).functions.reached);
  }
  return tried;
}

void fill_row(const Subject& subject, const Request& request, Row& row) {
  const Path folder = request.home() / "sides" / subject.project;
  fs::create_directories(folder);
  const FileLock lock(folder / "lock");
  lock.take();
  const std::string side = request.without_clients ? "without-clients" : "generated";
  const Job job = {.workdir = request.without_clients ? request.home() / side : request.workdir,
                   .project = subject.project,
                   .source = sources_of(subject, request.sources, request.home() / "sources"),
                   .without_clients = request.without_clients,
                   .log = folder / (side + ".log")};
  const project::Layout layout = job.layout();
  if (!subject.reference.empty() && prepare::is_below(fs::canonical(subject.reference), layout.root()))
    throw Error("the reference lies in the folder that generation rewrites; give another WORKDIR");
  if (request.generate_again && fs::exists(layout.origin())) fs::remove_all(layout.root());
  if (request.measure_references_again) fs::remove_all(folder / "reference");

  if (job.source.empty()) fetch_sources(job);
  const Path source = job.source.empty() ? layout.source() : job.source;
  Contender ours = {.project = subject.project, .source = source, .folder = folder / side};
  if (!request.only_references) {
    row.generation = generate(job);
    if (row.generation.failure.empty()) ours.directory = layout.oss_fuzz();
  }
  if (request.only_generation) {
    compare(ours.directory.empty() ? Fuzzed() : as_tried(layout), {}, row);
    return;
  }
  const auto [generated, reference] = fuzz_side_by_side(
      ours, {subject.reference, subject.project, source, folder / "reference"}, request.allowance,
      fs::exists(layout.project()) ? project::load_project(layout).client_sources : Strings());
  row.reference = reference.side;
  if (!row.deep.empty() && !subject.reference.empty()) row.reference_entered = reference.entered(row.deep);
  if (request.only_references) return;
  compare(generated, reference, row);
  row.crashes = verdicts_on(ours, row.generated, layout);
}

}  // namespace

Field measure_field(const std::vector<Subject>& subjects, const Request& request) {
  Field field = {.seconds = request.only_generation ? 0 : request.allowance.seconds,
                 .without_clients = request.without_clients};
  statistics::Sample ratios;
  for (const Subject& subject : subjects) {
    Row row = {.name = subject.name, .project = subject.project, .deep = subject.deep};
    try {
      fill_row(subject, request, row);
    } catch (const std::exception& error) {
      row.failure = error.what();
    }
    if (row.ratio) ratios.push_back(*row.ratio);
    field.projects.push_back(row);
  }
  const bool some_reach_nothing = std::erase(ratios, 0.0) > 0;
  if (!ratios.empty()) field.geometric_mean_with_harness = statistics::geometric_mean(ratios);
  field.geometric_mean = some_reach_nothing ? 0.0 : field.geometric_mean_with_harness;
  return field;
}

}  // namespace lorimer::field
