// POSIX record locks: they end with their process however it ends, and they work over NFS.
#pragma once

#include <sys/types.h>

#include <optional>

#include "base/files.h"

namespace lorimer::campaign {

class Lock {
 public:
  /// Tries for `patience` seconds. A holder that was just killed may need a moment to go.
  Lock(const Path& file, double patience);
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

  bool taken() const { return taken_; }

 private:
  int file_;
  bool taken_ = false;
};

/// The process that holds the lock, on whichever host. Not for the holder: asking would release it.
std::optional<pid_t> holder_of(const Path& file);

}  // namespace lorimer::campaign
