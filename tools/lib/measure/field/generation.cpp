#include "measure/field/generation.h"

#include "base/json.h"
#include "measure/campaign/executors.h"
#include "prove/seeds/pool.h"
#include "ship/report/wording.h"

namespace lorimer::field {
namespace {

constexpr size_t kLinesOfAFailure = 4;

/// Up to one of the files in the work folder, or to the end.
bool run_pipeline(const Job& job, const std::string& until = "") {
  Environment environment = {
      {"WORKDIR", job.workdir}, {"PROJECT", job.project}, {"SOURCE", job.source}, {"RECIPE", job.recipe}};
  // With FIELD the generator could find the references.
  for (const char* name : {"FIELD", "FUNCTION", "UPSTREAM", "STRICT"}) environment[name] = "";
  Strings arguments = {resource("pipelines/generate.sh")};
  if (!until.empty()) append(arguments, {"--until", until});
  return campaign::run_aloud({.arguments = arguments,
                              .environment = environment,
                              .inherit_environment = true,
                              .log = job.log})
      .ok();
}

/// The files stay in the sources, since the build may need them.
bool withhold_clients(const Job& job) {
  const project::Layout layout = job.layout();
  if (!run_pipeline(job, "project.json")) return false;
  project::Project project = project::load_project(layout);
  if (!project.client_sources.empty()) {
    project.client_sources.clear();
    save(layout.project(), project);
  }
  if (!run_pipeline(job, "seed-pool/index.json")) return false;
  seeds::Pool pool = seeds::load_pool(layout);
  const auto from_client = [](const seeds::Candidate& candidate) {
    return candidate.kind == seeds::Kind::kLiteral || candidate.kind == seeds::Kind::kScriptCase;
  };
  if (std::erase_if(pool, from_client) > 0) seeds::save_pool(layout, pool);
  return true;
}

std::string last_words(const Job& job) {
  return trim(last_lines(read_file(job.log), kLinesOfAFailure));
}

}  // namespace

Generation generate(const Job& job) {
  write_file(job.log, "");
  if (!job.without_clients || withhold_clients(job)) run_pipeline(job);
  const report::Costs costs = report::load_costs(job.layout());
  Generation generation = {
      .seconds = costs.seconds, .cpu_seconds = costs.cpu_seconds, .peak_kilobytes = costs.peak_kilobytes};
  // A summary that this run did not print is an earlier run's.
  if (!has_text(read_file(job.log), "\nReport  ")) {
    generation.failure = "the pipeline stopped: " + last_words(job);
    return generation;
  }
  const report::Summary summary = report::load_summary(job.layout());
  if (summary.outcome) generation.outcome = name_of(*summary.outcome);
  if (summary.harnesses.empty()) generation.failure = report::why_no_harness(summary);
  return generation;
}

void fetch_sources(const Job& job) {
  write_file(job.log, "");
  if (!run_pipeline(job, "origin.json")) throw Error("no sources: {}", last_words(job));
}

}  // namespace lorimer::field
