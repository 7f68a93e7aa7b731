#include "ship/report/fallback.h"

#include "base/table.h"
#include "ship/report/wording.h"
#include "target/prepare/recipe_text.h"
#include "target/prepare/survey.h"

namespace lorimer::report {
namespace {

Path workdir_in(const project::Layout& layout) {
  return layout.root() / "tool";
}

}  // namespace

std::optional<Path> write_fallback(const project::Layout& layout) {
  const Summary summary = load_summary(layout);
  const project::Recipe library = project::load_recipe(layout.recipe());
  const bool is_aimed = !summary.function.empty() || !library.hints.entries.empty();
  if (!is_missed(summary) || is_aimed || library.application ||
      !prepare::survey_sources(summary.project, layout.source()).has_program())
    return std::nullopt;
  const Path file = workdir_in(layout) / "recipe.yaml";
  // From then on it is the user's to correct.
  if (!fs::exists(file)) {
    write_file(file, prepare::recipe_text({.debian = library.debian,
                                           .upstream = library.upstream,
                                           .packages = library.packages,
                                           .application = true,
                                           .hints = {.seeds = library.hints.seeds}}));
  }
  return file;
}

std::string fallback_text(const Summary& summary, const project::Layout& layout) {
  const Path workdir = workdir_in(layout);
  if (!is_missed(summary) || !fs::exists(workdir / "log")) return "";
  const project::Layout own(workdir / summary.project);
  const Summary tool = fs::exists(own.summary()) ? load_summary(own) : Summary();
  if (tool.harnesses.empty())
    return "its own program could not be driven either; see " + shown(workdir / "log");
  return fmt::format("its own program, driven through main, is {} with {}; findings: {}; in WORKDIR={}",
                     name_of(tool.outcome.value_or(Depth::kShallow)),
                     counted(tool.coverage.branches.reached, "branch"), findings_text(tool), shown(workdir));
}

}  // namespace lorimer::report
