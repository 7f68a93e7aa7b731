#include "measure/blind/blind.h"

#include "base/file_lock.h"
#include "base/json.h"
#include "base/table.h"
#include "measure/blind/disguise.h"
#include "ship/pipeline/settings.h"
#include "target/project/recipe.h"

namespace lorimer::blind {
namespace {

/// The recipe that the plain run was given, renamed. Empty if it worked one out, as the blind run then does.
Path disguised_recipe(const field::Job& plain, const Renaming& renaming, const Path& folder) {
  const pipeline::SourceSettings given = pipeline::load_settings(plain.layout()).source;
  if (given.recipe.empty() && !given.source.empty()) return {};
  const Path recipe = given.recipe.empty() ? project::dataset_recipe(plain.project) : Path(given.recipe);
  write_if_changed(folder / "recipe.yaml", renamed_text(read_file(recipe), renaming.functions));
  return folder / "recipe.yaml";
}

field::Contender contender(const field::Job& job, const Run& run, const Path& folder) {
  const project::Layout layout = job.layout();
  return {run.generation.failure.empty() ? layout.oss_fuzz() : Path(), job.project, layout.source(), folder};
}

void note_names(const Disguise& disguise, Blindness& blindness) {
  const auto& [functions, parameters, local_parameters] = disguise.renaming;
  for (const Names* names : {&functions, &parameters, &local_parameters})
    blindness.renamed.insert(names->begin(), names->end());
  for (const auto& [name, noise] : local_parameters) blindness.renamed_locally.push_back(name);
  blindness.kept_functions = disguise.kept_functions;
  blindness.kept_parameters = disguise.kept_parameters;
}

}  // namespace

Blindness measure_blindness(field::Job plain, const field::Allowance& allowance) {
  project::check_project_name(plain.project);
  const Path folder = plain.workdir / "blind" / plain.project;
  fs::create_directories(folder);
  const FileLock lock(folder / "lock");
  lock.take();
  fs::remove(folder / "blind.json");
  plain.log = folder / "plain.log";
  Blindness blindness = {
      .project = plain.project, .seconds = allowance.seconds, .plain = {field::generate(plain)}};
  if (!blindness.plain.generation.failure.empty())
    throw Error("there is nothing to compare with: {}", blindness.plain.generation.failure);

  say("{}: renaming", plain.project);
  const Disguise disguise = choose_disguise(plain.layout(), allowance.seed);
  note_names(disguise, blindness);
  write_disguised(plain.layout(), disguise.renaming, folder / "source");
  const field::Job blind = {.workdir = folder / "work",
                            .project = plain.project,
                            .source = folder / "source",
                            .recipe = disguised_recipe(plain, disguise.renaming, folder),
                            .log = folder / "blind.log"};
  blindness.blind.generation = field::generate(blind);
  if (!fs::exists(blind.layout().project()))
    throw Error("the renamed sources in {} do not build; see {}", blind.source.string(), blind.log.string());

  const auto [seeing, unseeing] =
      field::fuzz_side_by_side(contender(plain, blindness.plain, folder / "plain"),
                               contender(blind, blindness.blind, folder / "blind"), allowance,
                               project::load_project(plain.layout()).client_sources);
  blindness.plain.fuzzing = seeing.side;
  blindness.blind.fuzzing = unseeing.side;
  if (seeing.side.branches > 0) blindness.share = 1.0 * unseeing.side.branches / seeing.side.branches;
  save(folder / "blind.json", blindness);
  return blindness;
}

std::string terminal_text(const Blindness& blindness) {
  Table table = {.title = fmt::format("{}: libFuzzer for {} CPU-seconds on each side", blindness.project,
                                      blindness.seconds),
                 .header = {"", "harnesses", "branches", "outcome"}};
  std::string failures;
  for (const auto& [name, run] : {std::pair("plain", blindness.plain), std::pair("blind", blindness.blind)}) {
    table.rows.push_back({name, count_text(run.fuzzing.targets.size()), count_text(run.fuzzing.branches),
                          run.generation.outcome});
    for (const std::string& failure : {run.generation.failure, run.fuzzing.failure})
      failures += failure.empty() ? "" : fmt::format("The {} side: {}\n", name, failure);
  }
  return fmt::format(
      "{}{}Names renamed: {}. Left alone: {} of functions, {} of parameters.\nBranches kept: {}\n",
      plain_text(table), failures, blindness.renamed.size(), blindness.kept_functions.size(),
      blindness.kept_parameters.size(),
      blindness.share ? fmt::format("{:.1f}%", 100 * *blindness.share) : kNoFigure);
}

}  // namespace lorimer::blind
