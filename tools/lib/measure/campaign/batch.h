// A batch's folder with its settings: which jobs it has, and how far each has come.
#pragma once

#include "measure/campaign/records.h"

namespace lorimer::campaign {

struct Campaign {
  Layout layout;
  Batch batch;

  /// An existing batch.
  static Campaign open(const Path& folder);
  /// Gets the models ready and writes batch.json.
  static Campaign create(const Path& folder, const Experiment& experiment, int curve_points);

  const Experiment& experiment() const { return batch.experiment; }
  /// Without the sets that a project does not have.
  std::vector<SetId> sets() const;
  /// The first trial of everything before any second one, so that a batch cut short is still balanced.
  std::vector<TrialId> trials() const;
  std::vector<TrialId> unfinished_trials() const;

  /// The trial as its files show it, without coverage unless it has been measured.
  Trial state_of(const TrialId& id) const;
  /// The same, worked out from the fuzzers' checkpoints alone.
  Trial progress_of(const TrialId& id) const;
};

/// The batch of that name, or all of the work directory if the name is empty.
std::vector<Campaign> batches_in(const Path& workdir, const std::string& name);

ossfuzz::Engine engine_of(Mode mode);

Machine this_machine();

}  // namespace lorimer::campaign
