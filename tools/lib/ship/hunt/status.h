// How fuzzing is going: one line that is rewritten at a terminal, and a line now and then in a log.
#pragma once

#include <atomic>
#include <chrono>
#include <string>

namespace lorimer::hunt {

struct Tally {
  std::atomic<long> executions = 0;
  std::atomic<long> new_inputs = 0;
  std::atomic<long> failures = 0;
};

class StatusLine {
 public:
  explicit StatusLine(double seconds) : seconds_(seconds) {}

  double elapsed() const;
  void show(const std::string& doing, const Tally& tally);
  /// Before anything else is printed.
  void clear() const;

 private:
  double seconds_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  double next_in_log_ = 1;
};

}  // namespace lorimer::hunt
