#include "measure/campaign/lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "base/error.h"

namespace lorimer::campaign {

Lock::Lock(const Path& file, double patience) {
  fs::create_directories(file.parent_path());
  file_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  const auto give_up_at = std::chrono::steady_clock::now() + std::chrono::duration<double>(patience);
  while (file_ < 0 || lockf(file_, F_TLOCK, 0) != 0) {
    if (file_ < 0 || (errno != EAGAIN && errno != EACCES)) {
      throw Error("{}: cannot lock: {}", file.string(), std::strerror(errno));
    }
    if (std::chrono::steady_clock::now() >= give_up_at) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  taken_ = true;
}

Lock::~Lock() {
  close(file_);
}

std::optional<pid_t> holder_of(const Path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  struct flock whole = {.l_type = F_WRLCK};
  const bool held = fcntl(descriptor, F_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
  close(descriptor);
  return held ? std::optional(whole.l_pid) : std::nullopt;
}

}  // namespace lorimer::campaign
