#include "target/prepare/prepare.h"

#include "base/json.h"
#include "target/prepare/build.h"
#include "target/prepare/debian.h"
#include "target/prepare/discovery.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/header_choice.h"
#include "target/prepare/headers.h"
#include "target/prepare/language.h"
#include "target/prepare/material.h"
#include "target/prepare/recipe_text.h"
#include "target/prepare/units.h"
#include "target/project/custody.h"
#include "target/project/origin.h"

namespace lorimer::prepare {
namespace {

project::Project describe(const project::Layout& layout, const project::Origin& origin,
                          const project::Recipe& recipe, const std::vector<Unit>& units) {
  const Path tree = layout.tree(project::Variant::kAddress);
  project::Project project = header_settings(recipe);
  project.name = origin.project;
  project.version = origin.version;
  project.libraries = recipe.libraries;
  project.link_flags = recipe.link_flags;
  project.application = recipe.application;
  project.samples = sample_files(layout.source(), recipe.application);
  project.runtime_data = recipe.runtime_data;
  project.hints = recipe.hints;
  project.has_cxx = project.is_cxx() || std::ranges::any_of(units, is_cxx_source, &Unit::file);
  for (const std::string& data : recipe.runtime_data) {
    if (fs::exists(tree / data)) continue;
    throw Error("{}: runtime_data: there is no {} after the build", layout.recipe().string(), data);
  }
  const HeaderTrial trial = try_headers(layout, recipe);
  if (!trial.errors.empty()) {
    throw Error("{}: the headers do not compile together:\n{}", layout.recipe().string(), trim(trial.errors));
  }
  if (trial.files.empty() && !recipe.application)
    throw Error("{}: none of the headers lies in the sources; give their `include_dirs` relative to those",
                layout.recipe().string());
  project.public_files = trial.files;
  std::set<Path> unit_files;
  for (const Unit& unit : units) unit_files.insert(Path(unit.file).lexically_relative(tree));
  project.client_sources = client_sources(layout.source(), project, unit_files);
  return project;
}

std::vector<Unit> record_units(const project::Layout& layout, const project::Recipe& recipe) {
  check_instrumented(layout, recipe.libraries);
  std::vector<Unit> units = units_in(layout, compiler_calls(layout), recipe.libraries);
  if (units.empty()) {
    throw Error("{}: no C or C++ file was compiled into {}", layout.recipe().string(),
                join(recipe.libraries, ", "));
  }
  write_file(layout.compile_commands(), json_text(units) + "\n");
  return units;
}

/// Objects hold the paths of their sources, by which coverage and crashes are told to be the project's.
bool is_built_here(const project::Layout& layout) {
  const Path tree = layout.tree(project::Variant::kAddress);
  if (!fs::exists(tree) || !fs::exists(layout.compile_commands())) return false;
  return std::ranges::any_of(load_units(layout),
                             [&](const Unit& unit) { return is_below(unit.directory, tree); });
}

void follow_recipe(const project::Layout& layout, const project::Origin& origin, project::Recipe recipe) {
  const bool complete =
      !recipe.build.empty() && !recipe.libraries.empty() && (recipe.application || !recipe.headers.empty());
  if (complete) {
    build_afresh(layout, recipe.build);
  } else {
    recipe = discover(layout, origin.project, recipe);
    // The user corrects this if what follows fails. A head's recipe stays until another has worked.
    if (!origin.upstream) project::Custody(layout).amend(layout.recipe(), recipe_text(recipe));
  }
  const std::vector<Unit> units = record_units(layout, recipe);
  const bool is_open = recipe.language.empty();
  assume_language(units, recipe);
  const bool changed = find_include_dirs(layout, units, recipe) || !complete;
  if (is_open) prefer_c(layout, recipe);
  const project::Project project = describe(layout, origin, recipe, units);
  if (changed) project::Custody(layout).amend(layout.recipe(), recipe_text(recipe));
  save(layout.project(), project);
}

/// The recipe with more and more left open, each with the name of what that is.
std::vector<std::pair<std::string, project::Recipe>> loosened(project::Recipe recipe) {
  std::vector<std::pair<std::string, project::Recipe>> steps;
  recipe.libraries = recipe.include_dirs = {};
  if (!recipe.application) steps.emplace_back("where its libraries and headers are", recipe);
  recipe.build = "";
  recipe.link_flags = {};
  recipe.application = false;
  steps.emplace_back("its build", recipe);
  recipe.headers = recipe.defines = recipe.runtime_data = {};
  steps.emplace_back("its build and its headers", recipe);
  return steps;
}

}  // namespace

void prepare(const project::Layout& layout) {
  if (!fs::exists(layout.origin())) throw Error("{}: nothing was fetched here", layout.root().string());
  const project::Origin origin = project::load_origin(layout);
  const project::Recipe recipe = project::load_recipe(layout.recipe());
  fs::remove(layout.project());
  install_packages(recipe.packages);
  try {
    follow_recipe(layout, origin, recipe);
  } catch (const Error& misfit) {
    if (!origin.upstream || recipe.build.empty()) throw;
    write_file(layout.log("recipe"), fmt::format("{}\n{}\n", build_log(layout), misfit.what()));
    std::string last;
    for (const auto& [open, looser] : loosened(recipe)) {
      say("note: the recipe does not fit upstream's head (see {}); working out {}",
          layout.log("recipe").string(), open);
      try {
        return follow_recipe(layout, origin, looser);
      } catch (const Error& error) {
        last = error.what();
      }
    }
    throw Error("{}: it does not fit upstream's head, and no other could be worked out: {}",
                layout.recipe().string(), last);
  }
}

void restore_builds(const project::Layout& layout) {
  if (!fs::exists(layout.project()) || is_built_here(layout)) return;
  say("{}: building again, since the builds are gone or were made in another place",
      project::load_project(layout).name);
  const project::Recipe recipe = project::load_recipe(layout.recipe());
  fs::remove(layout.compile_commands());
  install_packages(recipe.packages);
  build_afresh(layout, recipe.build);
  record_units(layout, recipe);
}

}  // namespace lorimer::prepare
