// What a batch is asked to do, from configs/evaluate.yaml, the user's file and the command line.
#pragma once

#include "base/tool.h"
#include "measure/slurm/slurm.h"

namespace lorimer::campaign {

enum class Mode { kAfl, kLibFuzzer, kLlmMutated, kMakers };
LORIMER_NAMES(Mode, "aflpp", "libfuzzer", "llm-mutated", "makers")

/// Whether a project's harnesses share the duration equally, or each gets all of it.
enum class DurationFor { kSet, kHarness };
LORIMER_NAMES(DurationFor, "set", "harness")

enum class Executor { kLocal, kSlurm };
LORIMER_NAMES(Executor, "local", "slurm")

inline const std::string kGenerated = "generated";
inline const std::string kMaintainers = "maintainers";

/// For the llm-mutated mode. Without `llm` or `llm_url`, each trial runs a local model of its own.
struct ModelSettings {
  std::string llm;
  std::string llm_url;
  std::string llm_model;
  std::string base_model;
  /// A folder with an adapter for each project that is to have one.
  std::string adapters;
  LORIMER_FIELDS(llm, llm_url, llm_model, base_model, adapters)
};

/// All that bears on the results, and so cannot change once a batch has started.
struct Experiment {
  Strings projects;
  /// Each is "generated", "maintainers" or "<name>=<absolute folder>".
  Strings harness_sets;
  std::vector<Mode> modes;
  long trials = 1;
  /// CPU time, as parse_duration() reads it.
  std::string duration;
  DurationFor duration_for = DurationFor::kSet;
  /// Without seeds and dictionaries.
  bool bare = false;
  long seed = 1;
  ModelSettings model;
  LORIMER_FIELDS(projects, harness_sets, modes, trials, duration, duration_for, bare, seed, model)

  double seconds() const { return parse_duration(duration); }
  double seconds_for_one_of(size_t harnesses) const;
  long seed_of(int trial) const { return seed * 1000 + trial; }
  /// A local model gets one beside the fuzzer's.
  int cores_for(Mode mode) const;
  Strings set_names() const;
  /// Empty for the two built-in sets.
  Path set_folder(const std::string& name) const;
};

struct Settings : Experiment {
  Executor executor = Executor::kLocal;
  slurm::Resources slurm;
  LORIMER_FIELDS(projects, harness_sets, modes, trials, duration, duration_for, bare, seed, model, executor,
                 slurm)
};

/// The options of `evaluate`, and the checked settings that they give.
std::vector<Option> setting_options();
Settings settings_from(const Arguments& arguments);

/// Refuses an experiment that cannot run, and spells equal ones alike.
void normalise(Experiment& experiment);

/// Refuses what could not be a folder's name, a Make target or a word in a report.
void check_name(std::string_view what, const std::string& name);

/// A switch as it is given to Make: 1, yes, true or on, or their opposites.
bool is_on(const Arguments& arguments, const std::string& option);

/// Such as "90s" or "1h30m".
std::string duration_text(double seconds);

}  // namespace lorimer::campaign
