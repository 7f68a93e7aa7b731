#pragma once

#include "base/files.h"

namespace lorimer {

/// An exclusive lock among threads and processes. It ends with this object, or with its process.
class FileLock {
 public:
  explicit FileLock(const Path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  void take() const;
  bool try_to_take() const;

 private:
  bool lock(int how) const;

  Path file_;
  int descriptor_ = -1;
};

}  // namespace lorimer
