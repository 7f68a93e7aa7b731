// The one place that starts processes: argument vectors, no shell, and nothing outlives its starter.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>

#include "base/files.h"
#include "base/text.h"

namespace lorimer {

using Environment = std::map<std::string, std::string>;

struct Command {
  Strings arguments;
  Path folder;
  /// Added to PATH, HOME, TMPDIR and the C locale. Nothing else is inherited: no MAKEFLAGS, no key.
  Environment environment;
  /// Pass this process's whole environment on, for programs that the user configures through it.
  bool inherit_environment = false;
  std::string input;
  /// When set, both output streams are appended here instead of being captured.
  Path log;
  /// Wall-clock seconds after which the whole process group is killed.
  double deadline = 3600;
};

struct Outcome {
  /// The exit status, or 128 plus the number of the fatal signal.
  int status = 0;
  bool timed_out = false;
  std::string out;
  std::string err;
  /// Of the process and the descendants that it waited for.
  double cpu_seconds = 0;
  long peak_kilobytes = 0;

  bool ok() const { return status == 0; }
};

/// A running command in a process group of its own. The group is killed with this object, and when
/// this process dies, even by SIGKILL.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return child_; }
  void signal(int number) const;

  /// The outcome, if the command ends (or meets its deadline) within `seconds`.
  std::optional<Outcome> wait_for(double seconds);
  Outcome wait();

 private:
  using Clock = std::chrono::steady_clock;

  void end_group();

  Clock::time_point started_ = Clock::now();
  double deadline_;
  pid_t guard_ = 0;
  pid_t child_ = 0;
  int lifeline_ = -1;
  int out_ = -1;
  int err_ = -1;
  std::optional<Outcome> outcome_;
};

Outcome run(const Command& command);

/// Throws unless the command succeeds; the error shows the command and the end of what it printed.
Outcome run_checked(const Command& command);

/// The command as one could type it.
std::string command_line(const Strings& arguments);

std::optional<Path> find_program(std::string_view name);

}  // namespace lorimer
