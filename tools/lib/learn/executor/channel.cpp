#include "learn/executor/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "base/error.h"
#include "base/sandbox.h"
#include "learn/executor/runtime/protocol.h"

namespace lorimer::executor {
namespace {

constexpr int kPipeSize = 1 << 20;
constexpr int kMillisecondsBetweenChecks = 100;
constexpr double kSecondsToEnd = 2;
constexpr double kNoDeadline = 1e9;

Command command_for(const Path& executable, const Path& folder) {
  // Children inherit this. Addresses reach hash tables, so they must repeat.
  personality(ADDR_NO_RANDOMIZE);
  return sandboxed({.arguments = {executable}, .deadline = kNoDeadline}, {folder});
}

}  // namespace

// With both ends open here, neither side waits to open it, and no write raises SIGPIPE.
Channel::Pipe::Pipe(const Path& file)
    : descriptor_(mkfifo(file.c_str(), 0600) == 0 ? open(file.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)
                                                  : -1) {
  if (descriptor_ < 0) throw Error("{}: cannot create: {}", file.string(), std::strerror(errno));
  fcntl(descriptor_, F_SETPIPE_SZ, kPipeSize);
}

Channel::Pipe::~Pipe() {
  close(descriptor_);
}

Channel::Channel(const Path& executable)
    : jobs_(std::in_place, folder_ / EXECUTOR_JOBS),
      runs_(folder_ / EXECUTOR_RUNS),
      process_(command_for(executable, folder_.path())) {}

// The CPU time of a sandbox that is killed is lost, so the executor is let end by itself.
Channel::~Channel() {
  jobs_.reset();
  process_.wait_for(kSecondsToEnd);
}

void Channel::await(const Pipe& pipe, short event) {
  pollfd wanted = {.fd = pipe.descriptor(), .events = event};
  while (poll(&wanted, 1, kMillisecondsBetweenChecks) <= 0) {
    if (const std::optional<Outcome> end = process_.wait_for(0))
      throw Error("the executor ended with status {}:\n{}", end->status, last_lines(end->err, 10));
  }
}

void Channel::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(jobs_->descriptor(), bytes.data(), bytes.size());
    count > 0 ? bytes.remove_prefix(count) : await(*jobs_, POLLOUT);
  }
}

std::string Channel::receive(size_t size) {
  std::string bytes(size, '\0');
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(runs_.descriptor(), bytes.data() + done, size - done);
    if (count <= 0) await(runs_, POLLIN);
    done += std::max<ssize_t>(count, 0);
  }
  return bytes;
}

}  // namespace lorimer::executor
