#include "target/prepare/discovery.h"

#include <utility>

#include "target/prepare/absent_parts.h"
#include "target/prepare/build.h"
#include "target/prepare/companions.h"
#include "target/prepare/debian.h"
#include "target/prepare/dependencies.h"
#include "target/prepare/diagnosis.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/header_choice.h"
#include "target/prepare/language.h"
#include "target/prepare/linking.h"
#include "target/prepare/products.h"
#include "target/prepare/uncompiled.h"

namespace lorimer::prepare {
namespace {

using project::Recipe;

/// Whether the units are most of the project's own code that the build tried to compile. If so, what
/// failed was something on the side.
bool hold_most_code(const project::Layout& layout, const std::vector<Unit>& units) {
  std::set<Path> tried;
  for (const CompilerCall& call : compiler_calls(layout)) {
    for (const Path& file : own_sources(layout, call)) tried.insert(file);
  }
  uintmax_t all = 0;
  uintmax_t held = 0;
  for (const Path& file : tried) all += fs::file_size(file);
  for (const Unit& unit : units) held += fs::file_size(unit.file);
  return 2 * held >= all;
}

/// The plan's `make` as it goes into the recipe, cut down to what is wanted where that can be done.
std::string final_make(const BuildPlan& plan, const Products& products, bool failed) {
  const auto is_target = [&](const Path& file) { return is_below(file, plan.ninja_folder); };
  if (plan.ninja_folder.empty() || products.wanted.empty() ||
      !std::all_of(products.wanted.begin(), products.wanted.end(), is_target)) {
    return failed ? "# Some parts fail, but the library does not need them.\n" + plan.make + " || true"
                  : plan.make;
  }
  std::string command = fmt::format("ninja -C {} -j \"$JOBS\"", plan.ninja_folder);
  for (const Path file : products.wanted) {
    command += " " + shell_quote(file.lexically_relative(plan.ninja_folder).string());
  }
  return command;
}

struct Made {
  /// It may concern only a part that nobody needs.
  std::optional<BuildFailure> failure;
  Installation installation;
};

Made make(const project::Layout& layout, const BuildPlan& plan, const std::string& settings) {
  Made made;
  try {
    build_trees(layout, settings + plan.make);
  } catch (const BuildFailure& error) {
    if (plan.install.empty()) throw;
    made.failure = error;
  }
  made.installation = try_installing(layout, plan, settings);
  return made;
}

/// Where libraries are installed with their headers, the plan is cut down to those.
Made make_least(const project::Layout& layout, BuildPlan& plan, const std::string& settings) {
  if (plan.make_libraries.empty()) return make(layout, plan, settings);
  const std::string everything = std::exchange(plan.make, plan.make_libraries);
  Made made = make(layout, plan, settings);
  if (!made.installation.libraries.empty() && !made.installation.headers.empty()) return made;
  plan.make = everything;
  return make(layout, plan, settings);
}

/// One try of one plan. `settings` are lines that go before each of its steps.
Recipe follow(const project::Layout& layout, const Survey& survey, BuildPlan plan,
              const std::string& settings, Recipe recipe) {
  reset_trees(layout);
  if (!plan.configure.empty()) build_trees(layout, settings + plan.configure);
  const Made made = make_least(layout, plan, settings);
  const std::optional<BuildFailure>& failure = made.failure;
  const Installation& installation = made.installation;
  Products products;
  try {
    if (recipe.libraries.empty()) {
      products = choose_products(layout, survey, installation, recipe);
    } else {
      check_instrumented(layout, recipe.libraries);
      complete_link(layout, {}, recipe);
    }
  } catch (const BuildFailure& error) {
    throw failure.value_or(error);
  }
  const std::vector<Unit> units = units_in(layout, compiler_calls(layout), recipe.libraries);
  if (failure && !hold_most_code(layout, units)) throw BuildFailure(*failure);
  if (units.empty())
    throw BuildFailure("no C or C++ file was compiled into {}", join(recipe.libraries, ", "));

  for (const std::string& package : plan.packages) add_once(recipe.packages, package);
  const std::string make = final_make(plan, products, failure.has_value());
  if (make == plan.make) add_packages_of_headers(layout, recipe);
  for (const std::string& define : plan.defines) add_once(recipe.defines, define);
  recipe.build = settings + plan.configure + trim(make) + "\n" + products.archiving;
  if (recipe.headers.empty()) {
    const bool is_open = recipe.language.empty();
    assume_language(units, recipe);
    const std::vector<Path> headers =
        plan.headers.empty() ? public_headers(layout, survey, installation, units, recipe) : plan.headers;
    arrange_headers(layout, headers, installation, units, recipe);
    if (is_open) prefer_c(layout, recipe);
    add_companions(layout, survey, recipe);
  }
  return recipe;
}

std::vector<BuildPlan> plans_for(const Survey& survey, const Recipe& recipe, std::string_view failures = "") {
  if (!recipe.build.empty()) return {{.system = "recipe's", .make = recipe.build}};
  if (recipe.application) {
    std::vector<BuildPlan> plans = build_system_plans(survey, failures);
    for (BuildPlan& plan : plans) plan.make_libraries.clear();
    if (survey.has_program()) plans.push_back(program_plan(survey));
    return plans;
  }
  // All that it would build are tests, which take long.
  const bool is_header_only = survey.is_cxx && survey.sources.empty() && !survey.headers.empty();
  std::vector<BuildPlan> plans = is_header_only && !survey.is_mostly_main()
                                     ? std::vector<BuildPlan>()
                                     : build_system_plans(survey, failures);
  append(plans, bare_plans(survey));
  return plans;
}

void install_for_build(const Strings& packages) {
  try {
    install_packages(packages);
  } catch (const Error& error) {
    throw BuildFailure("{}", error.what());
  }
}

/// False if that would be nothing new, or too much.
bool skip_uncompiled(const project::Layout& layout, Strings& settings) {
  const Strings names = dispensable_failures(layout);
  const std::string line = skipping(names);
  if (names.empty() || contains(settings, line)) return false;
  say("note: building again without what clang does not compile, so this goes unfuzzed: {}",
      join(names, " "));
  settings.push_back(line);
  return true;
}

/// Tries the plan again for as long as its failures suggest new remedies. `index` is its place among the
/// plans.
Recipe follow_with_remedies(const project::Layout& layout, const Survey& survey, BuildPlan plan, size_t index,
                            Recipe recipe) {
  std::string failures;
  install_for_build(plan.packages);
  for (Strings settings;;) {
    try {
      return follow(layout, survey, plan, settings.empty() ? "" : join(settings, "\n") + "\n", recipe);
    } catch (const BuildFailure& failure) {
      const size_t known = settings.size();
      failures += build_log(layout) + failure.what();
      for (const std::string& line : remedies(failures)) add_once(settings, line);
      const BuildPlan tried = std::exchange(plan, plans_for(survey, recipe, failures)[index]);
      if (plan.configure != tried.configure || plan.make != tried.make) {
        say("note: building again, with other options");
      } else if (settings.size() == known) {
        // What a direct build lacks is mostly what the project's own would have made or left out.
        const std::string package =
            index == 0 || !plan.install.empty()
                ? package_for(layout, build_log(layout) + failure.what(), recipe.packages)
                : "";
        if (!package.empty()) {
          say("note: the build needs the package {}", package);
          install_for_build({package});
          recipe.packages.push_back(package);
        } else if (plan.install.empty() || !skip_uncompiled(layout, settings)) {
          throw;
        }
      }
    }
  }
}

}  // namespace

Recipe discover(const project::Layout& layout, const std::string& name, const Recipe& recipe) {
  const Survey survey = survey_sources(name, layout.source());
  const std::vector<BuildPlan> plans = plans_for(survey, recipe);
  if (plans.empty() && recipe.application) throw Error("{}: application: the sources have no main()", name);
  if (plans.empty())
    throw Error("{}: the sources have no header and no main(), so nothing can call them", name);

  // The first plan is the one that the project means, so its failure is the one to show, with its log.
  std::optional<BuildFailure> first;
  for (size_t index = 0; index < plans.size(); ++index) {
    const BuildPlan& plan = plans[index];
    try {
      return follow_with_remedies(layout, survey, plan, index, recipe);
    } catch (const BuildFailure& failure) {
      if (plans.size() == 1) throw;
      const Path log = layout.log(fmt::format("attempt-{}", index + 1));
      write_file(log, fmt::format("{}\n{}\n", build_log(layout), failure.what()));
      say("note: the {} build did not work (see {}){}", plan.system, log.string(),
          first ? "" : absence_advice(layout, build_log(layout)));
      if (!first)
        first = BuildFailure("{}",
                             replace_all(failure.what(), layout.log("build-address").string(), log.string()));
    }
  }
  throw BuildFailure(*first);
}

}  // namespace lorimer::prepare
