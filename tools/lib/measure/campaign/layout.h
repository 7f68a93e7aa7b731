// The names of everything in a batch's folder.
#pragma once

#include "measure/campaign/settings.h"
#include "ship/fuzzing/session.h"

namespace lorimer::campaign {

/// A harness set of one project.
struct SetId {
  std::string project;
  std::string harness_set;

  std::string name() const { return fmt::format("{}/{}", project, harness_set); }
};

struct TrialId : SetId {
  Mode mode = Mode::kAfl;
  /// From 1.
  int trial = 1;

  const SetId& set() const { return *this; }
  std::string name() const { return fmt::format("{}/{}/{}", SetId::name(), name_of(mode), trial); }
};

enum class Build { kCoverage, kLibFuzzer, kAfl, kCmplog };
LORIMER_NAMES(Build, "coverage", "libfuzzer", "afl", "cmplog")

struct SetLayout {
  Path root;

  Path directory() const { return root / "oss-fuzz"; }
  Path source() const { return root / "source"; }
  /// All that the project's libraries hold, whether or not these harnesses link it.
  Path library_inventory() const { return root / "library.json"; }
  /// Written once the three above are.
  Path frozen() const { return root / "frozen.json"; }
  Path build(Build kind) const { return root / "builds" / name_of(kind); }
  Path out(Build kind) const { return build(kind) / "out"; }
  /// The sources as a build saw them.
  Path tree(Build kind, const std::string& project) const { return build(kind) / "src" / project; }
  /// The library's inventory and what the targets add to it.
  Path inventory() const { return root / "inventory.json"; }
  /// Written once all builds are done.
  Path built() const { return root / "built.json"; }
  /// Why the set could not be frozen or built.
  Path error() const { return root / "error.txt"; }
};

struct TrialLayout {
  Path root;

  Path lock() const { return root / "lock"; }
  Path machine() const { return root / "machine.json"; }
  Path targets() const { return root / "targets"; }
  fuzzing::SessionLayout target(const std::string& name) const { return {targets() / name}; }
  /// For whoever reads the queues later, to make training pairs.
  Path description(const std::string& name) const { return target(name).root / "harness.json"; }
  /// Why a target could not be fuzzed.
  Path error(const std::string& name) const { return target(name).root / "error.txt"; }
  /// Why none could.
  Path error() const { return root / "error.txt"; }
  Path coverage() const { return root / "coverage.json"; }
  /// Written last, and removed when fuzzing goes on.
  Path result() const { return root / "trial.json"; }
};

class Layout {
 public:
  explicit Layout(const Path& root) : root_(fs::weakly_canonical(fs::absolute(root))) {}

  static Path all_batches(const Path& workdir) { return workdir / "evaluations"; }

  const Path& root() const { return root_; }
  Path batch() const { return root_ / "batch.json"; }
  Path lock() const { return root_ / "lock"; }
  Path launch() const { return root_ / "launch.json"; }
  Path unfinished() const { return root_ / "unfinished.txt"; }
  Path log() const { return root_ / "batch.log"; }
  Path slurm() const { return root_ / "slurm"; }
  Path sets() const { return root_ / "sets"; }
  SetLayout set(const SetId& id) const { return {fs::weakly_canonical(sets() / id.name())}; }
  Path trials(const SetId& id) const { return root_ / "trials" / id.name(); }
  TrialLayout trial(const TrialId& id) const { return {root_ / "trials" / id.name()}; }
  Path results() const { return root_ / "results.json"; }
  Path markdown() const { return root_ / "results.md"; }
  Path csv(std::string_view table) const { return root_ / fmt::format("{}.csv", table); }
  Path findings(const std::string& project) const { return root_ / "findings" / project / "findings.json"; }
  Path workdir() const { return root_.parent_path().parent_path(); }
  Path report() const { return root_ / "report"; }
  Path page() const { return report() / "index.html"; }

 private:
  Path root_;
};

}  // namespace lorimer::campaign
