#include "ship/hunt/status.h"

#include <unistd.h>

#include "base/error.h"
#include "ship/report/figures.h"

namespace lorimer::hunt {
namespace {

constexpr double kLongestSilence = 60;

bool at_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

}  // namespace

double StatusLine::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

void StatusLine::show(const std::string& doing, const Tally& tally) {
  const double now = std::min(elapsed(), seconds_);
  const std::string line = fmt::format("{} of {} ({}): {}, {}, {} failing", report::duration(now),
                                       report::duration(seconds_), doing, counted(tally.executions, "run"),
                                       counted(tally.new_inputs, "new input"), count_text(tally.failures));
  if (at_terminal()) {
    fmt::print(stderr, "\r{}\033[K", line);
  } else if (now >= next_in_log_) {
    say("{}", line);
    next_in_log_ = now + std::min(2 * now, kLongestSilence);
  }
}

void StatusLine::clear() const {
  if (at_terminal()) fmt::print(stderr, "\r\033[K");
}

}  // namespace lorimer::hunt
