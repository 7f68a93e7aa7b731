// What differs between libFuzzer and AFL++.
#pragma once

#include <memory>

#include "ship/fuzzing/session.h"

namespace lorimer::fuzzing {

class Fuzzer {
 public:
  explicit Fuzzer(SessionLayout folder) : folder_(std::move(folder)) {}
  virtual ~Fuzzer() = default;

  /// Readies the folder for a run, and returns its command. The run goes on until it is interrupted.
  virtual Command prepare_run(const Session& session, int run, long seed) const = 0;
  /// The inputs that a run has kept, without those that it started from.
  virtual std::vector<Path> queue(int run) const = 0;
  /// Of the latest run.
  virtual long executions(int run) const = 0;
  /// The inputs of all runs that crashed, leaked or ran out of memory.
  virtual std::vector<Path> crashes() const = 0;
  virtual std::vector<Path> hangs() const = 0;
  /// How many queue entries each of the fuzzer's operations found, where it tells.
  virtual std::map<std::string, int> finds_by_source() const { return {}; }

 protected:
  SessionLayout folder_;
};

/// Runs a libFuzzer target with OSS-Fuzz's limits, which later flags override. Reports have no symbols.
Command libfuzzer_command(const Path& executable, const Strings& arguments);

std::unique_ptr<Fuzzer> make_afl(const SessionLayout& folder);
std::unique_ptr<Fuzzer> make_libfuzzer(const SessionLayout& folder);

inline std::unique_ptr<Fuzzer> make_fuzzer(ossfuzz::Engine engine, const SessionLayout& folder) {
  return engine == ossfuzz::Engine::kAfl ? make_afl(folder) : make_libfuzzer(folder);
}

}  // namespace lorimer::fuzzing
