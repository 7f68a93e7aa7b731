// What the cluster allows and gives by default, as its own commands tell.
#pragma once

#include <optional>

#include "measure/slurm/slurm.h"

namespace lorimer::slurm {

/// The output of one of Slurm's commands, which must succeed.
std::string ask(const Strings& arguments);

/// The least of MaxArraySize and the scheduler's max_array_tasks.
size_t most_array_tasks();

/// The least of the limits of the partition, of its QOS, and of the user's association and QOS.
double most_seconds(const Resources& resources);

/// What a job must ask for to have `needed`, or all that a node has. Nothing if the site's default serves, or
/// its nodes declare no memory.
std::optional<long> megabytes_to_ask(const Resources& resources, int cores, long needed);

}  // namespace lorimer::slurm
