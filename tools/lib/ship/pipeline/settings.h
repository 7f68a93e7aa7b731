// The user's values, checked and kept in settings/. Make cannot see that a variable has changed, so each
// part of the pipeline depends on a small file of its own, which is rewritten only when its values differ.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"
#include "write/model/profile.h"

namespace lorimer::pipeline {

/// Make's variables as they were typed. One that was not given is empty.
struct Request {
  std::string workdir;
  std::string project;
  std::string source;
  std::string recipe;
  std::string upstream;
  std::string function;
  std::string seed;
  std::string effort;
  std::string budget;
  model::Choice model;
  std::string strategy;
  std::string tokens;
  /// SANDBOX=off.
  bool sandbox_waived = false;
  /// What is not given keeps its stored value, instead of going back to its default.
  bool keep = false;
};

/// Paths are absolute, since the pipeline runs in another folder than the user's.
struct SourceSettings {
  std::string workdir;
  /// A folder or a git URL.
  std::string source;
  std::string recipe;
  bool upstream = false;
  LORIMER_FIELDS(workdir, source, recipe, upstream)
};

struct TripletSettings {
  std::string function;
  LORIMER_FIELDS(function)
};

/// All that steers the writing of a harness.
struct HarnessSettings {
  long seed = 1;
  long effort = 1;
  std::string strategy = "staged";
  LORIMER_FIELDS(seed, effort, strategy)
};

struct TokenSettings {
  /// 0 sets no limit.
  long budget = 0;
  LORIMER_FIELDS(budget)
};

/// The default strategy's model. It is kept apart, since the rules' work does not depend on it.
struct RescueSettings {
  model::Profile model;
  long tokens = 0;
  LORIMER_FIELDS(model, tokens)
};

struct BudgetSettings {
  double cpu_seconds = 3 * 60;
  LORIMER_FIELDS(cpu_seconds)
};

struct Settings {
  SourceSettings source;
  TripletSettings triplets;
  HarnessSettings harnesses;
  BudgetSettings budget;
  /// Its address is empty when the rules work alone.
  model::Profile model;
  TokenSettings tokens;
  /// The model is asked only where the rules fall short, and writes no triplet.
  bool rescues = true;

  bool uses_model() const { return !model.url.empty(); }
  std::string strategy() const { return rescues ? "rescue" : harnesses.strategy; }
};

/// $WORKDIR/<project>. Refuses a folder that holds something other than Lorimer's work.
project::Layout locate(const Request& request);

/// Checks every value, and contacts no server. A project outside the dataset remembers its SOURCE and RECIPE.
Settings resolve(const Request& request);

/// Makes sure that a model which the request names answers, and says who will receive the sources. A model
/// that was only kept is not asked: there may be nothing left for it to do.
void greet_model(const Request& request, Settings& settings);

/// A part that was never stored has its defaults.
Settings load_settings(const project::Layout& layout);

/// Rewrites the parts that changed.
void store_settings(const project::Layout& layout, const Settings& settings);

/// Shell commands that export the values for the recipes.
std::string shell_exports(const Settings& settings);

}  // namespace lorimer::pipeline
