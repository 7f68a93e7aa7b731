// The trial: a harness is proven by building and running it. It counts executions, not seconds, so the
// same harness and seed get the same verdict on a busy machine.
#pragma once

#include "prove/harness/description.h"
#include "prove/harness/failure.h"
#include "prove/trial/detours.h"
#include "prove/trial/target.h"
#include "prove/trial/worth.h"
#include "target/project/project.h"

namespace lorimer::trial {

/// trial.json.
struct Verdict {
  /// Empty when the harness is proven.
  std::optional<harness::Failure> failure;
  long executions = 0;
  /// Branch outcomes and functions reached in the project's own sources.
  int branches = 0;
  int functions = 0;
  /// Inputs in crashes/ that fail with every contract kept. They do not count against the harness.
  Strings crashes;
  /// Those of them that would stop a fuzzer at once. `with_detours` makes the harness step round them.
  std::vector<Detour> detours;
  /// Files in seeds/, and those of them that the way in accepts.
  int seeds = 0;
  int accepted_seeds = 0;
  /// By the function that the harness calls.
  std::map<std::string, Worth> calls;
  /// The budget ended before every candidate for a seed had run.
  bool pool_cut_short = false;
  /// The streams that the project would flood, as libFuzzer's option of this name counts them.
  int close_fd_mask = 0;
  LORIMER_FIELDS(failure, executions, branches, functions, crashes, detours, seeds, accepted_seeds, calls,
                 pool_cut_short, close_fd_mask)
};

/// Tries the harness.c and harness.json in `folder`. Replaces its trial.json, seeds/, harness.dict,
/// crashes/, coverage.json and inventory.json. Dead calls are checked last, so that with that
/// failure alone all these are complete.
/// Findings are also kept as sightings, even if the harness fails. `endurance` is in seconds of further work.
Verdict try_harness(const project::Layout& layout, const project::HarnessLayout& folder, long seed,
                    double endurance = 0);

/// The same, and leaves the build in `target`, if there is one.
Verdict try_harness(const project::Layout& layout, const project::HarnessLayout& folder, long seed,
                    double endurance, std::optional<Target>& target);

/// Where an author may put whole inputs, trailers included, that the trial is to judge. It leaves them there.
Path suspects_in(const project::HarnessLayout& folder);

/// Documents that were grown for this harness. They count as candidate seeds.
Path bred_in(const project::HarnessLayout& folder);

/// The same for those that its maker wrote. They stay in its own folder, for every later trial.
Path made_in(const project::HarnessLayout& home);

/// Of a model's harness: the coverage of the plainest inputs that make each of its calls. It holds all that
/// the harness reaches with data of its own. Of another: that of the empty input, if this is much.
Path baseline_in(const project::HarnessLayout& folder);

/// The files in which a trial leaves its measurements.
std::vector<Path> figures_in(const project::HarnessLayout& folder);

/// Removes all that a trial writes, but for what the user has added or edited.
void remove_products(const project::Layout& layout, const project::HarnessLayout& folder);

}  // namespace lorimer::trial
