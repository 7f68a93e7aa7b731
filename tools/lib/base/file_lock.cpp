#include "base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

#include "base/error.h"

namespace lorimer {

FileLock::FileLock(const Path& file) : file_(file) {
  fs::create_directories(file.parent_path());
  descriptor_ = open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw Error("{}: cannot open: {}", file.string(), std::strerror(errno));
}

FileLock::~FileLock() {
  close(descriptor_);
}

void FileLock::take() const {
  lock(LOCK_EX);
}

bool FileLock::try_to_take() const {
  return lock(LOCK_EX | LOCK_NB);
}

bool FileLock::lock(int how) const {
  if (TEMP_FAILURE_RETRY(flock(descriptor_, how)) == 0) return true;
  if (errno != EWOULDBLOCK) throw Error("{}: cannot lock: {}", file_.string(), std::strerror(errno));
  return false;
}

}  // namespace lorimer
