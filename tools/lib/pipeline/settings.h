// The user's values, checked and kept in settings/. Make cannot see that a variable has changed, so each
// part of the pipeline depends on a small file of its own, which is rewritten only when its values differ.
#pragma once

#include "base/text.h"
#include "project/layout.h"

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
  std::string budget;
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
  LORIMER_FIELDS(seed)
};

struct BudgetSettings {
  double cpu_seconds = 15 * 60;
  LORIMER_FIELDS(cpu_seconds)
};

struct Settings {
  SourceSettings source;
  TripletSettings triplets;
  HarnessSettings harnesses;
  BudgetSettings budget;
};

/// $WORKDIR/<project>. Refuses a folder that holds something other than Lorimer's work.
project::Layout locate(const Request& request);

/// Checks every value. A project outside the dataset remembers its SOURCE and RECIPE.
Settings resolve(const Request& request);

/// A part that was never stored has its defaults.
Settings load_settings(const project::Layout& layout);

/// Rewrites the parts that changed.
void store_settings(const project::Layout& layout, const Settings& settings);

/// Shell commands that export the values for the recipes.
std::string shell_exports(const Settings& settings);

}  // namespace lorimer::pipeline
