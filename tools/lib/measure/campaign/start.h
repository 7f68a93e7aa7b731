// From settings to a batch whose jobs can run.
#pragma once

#include "measure/campaign/batch.h"
#include "measure/campaign/lock.h"

namespace lorimer::campaign {

/// Refuses projects that are neither in the dataset nor in the work directory, and sets that fit none.
void check_projects(const Experiment& experiment, const Path& workdir);

/// The sole right to start jobs in a batch's folder.
class Claim {
 public:
  /// Throws if the batch is running, here or on a cluster.
  Claim(const Layout& layout, Executor executor);

 private:
  Lock lock_;
};

/// Creates the batch, or opens it if it has the same settings, and freezes the sets that are not frozen.
/// A project without harnesses gets them first; one that fails is recorded and the others go on.
Campaign start(const Layout& layout, const Experiment& experiment, const Path& workdir);

}  // namespace lorimer::campaign
