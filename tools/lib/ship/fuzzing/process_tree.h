// What a running process and its descendants have used. wait4() tells only when it is too late to stop.
#pragma once

#include <sys/types.h>

#include <vector>

namespace lorimer::fuzzing {

struct ProcessTree {
  /// The root first, and each process before its children.
  std::vector<pid_t> members;
  /// Of the members, and of the ended children that they waited for.
  double cpu_seconds = 0;
};

ProcessTree process_tree(pid_t root);

}  // namespace lorimer::fuzzing
