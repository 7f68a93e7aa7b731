// The tools' messages during generation, told as the few steps that a user cares about.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::report {

class Progress {
 public:
  explicit Progress(std::string project) : project_(std::move(project)) {}

  /// Takes one line of the tools'. Returns those that the user must read: a note, or what led to a failure.
  Strings hear(const std::string& line);

  /// "lz4  0:42  step 4 of 6: writing harnesses (3 of 12: LZ4_compress)". Empty before the first step.
  std::string status(long seconds) const;

  bool failed() const { return failed_; }

 private:
  void begin(const std::string& announcement);

  std::string project_;
  /// From 1.
  size_t step_ = 0;
  std::string detail_;
  std::string functions_;
  /// What was said since the detail changed.
  Strings held_;
  bool failed_ = false;
};

/// Adds standard input to `log` until it ends. A terminal is shown the status on one line; any other standard
/// error gets every line.
void relay_progress(const std::string& project, const Path& log);

}  // namespace lorimer::report
