// Running a batch's unfinished jobs: here through Make, or as Slurm job arrays.
#pragma once

#include "measure/campaign/batch.h"
#include "measure/campaign/lock.h"

namespace lorimer::campaign {

/// Runs a command to its end, showing its output as well as adding it to `command.log`.
Outcome run_aloud(Command command);

/// Returns when all have ended, well or not.
void run_locally(const Campaign& campaign, int cores);

/// Throws unless the cluster would take the batch's largest job.
void check_cluster(const Layout& layout, const Settings& settings);

/// Submits the builds, then the trials, then the report, each stage to start when the one before has ended.
void submit(const Campaign& campaign, const slurm::Resources& resources);

/// Who is working on the batch, in words; empty if nobody is. Not for the holder of its lock.
std::string activity(const Layout& layout);

/// The batch's Slurm jobs that have not ended, in words; empty if there are none.
std::string queued_jobs(const Layout& layout);

/// Stops the batch's jobs. Their work is kept.
void cancel(const Layout& layout);

}  // namespace lorimer::campaign
