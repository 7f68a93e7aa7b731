#include "ship/fuzzing/session.h"

#include <csignal>
#include <set>

#include "base/json.h"
#include "base/own_tmp.h"
#include "ship/fuzzing/fuzzer.h"
#include "ship/fuzzing/process_tree.h"

namespace lorimer::fuzzing {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int kFailedStartsAllowed = 3;
constexpr double kSecondsToStop = 10;
/// A target that only waits would never use its budget up.
constexpr Seconds kLongestIdleTime = std::chrono::minutes(15);

/// Often at first, when most is found; a kill loses no more than one interval.
double checkpoint_interval(double seconds_so_far) {
  return std::clamp(seconds_so_far / 20, 0.25, 30.0);
}

/// Fills a folder of the session with hard links named "<milliseconds>-<identity>". They outlive the queue's
/// own files, which both fuzzers replace with shorter ones.
class Collector {
 public:
  explicit Collector(Path folder) : folder_(std::move(folder)) {
    fs::create_directories(folder_);
    for (const Path& input : files_below(folder_)) known_.insert(split(input.string(), "-").back());
  }

  void collect(const std::vector<Path>& inputs, double seconds) {
    for (const Path& input : inputs) {
      const std::string identity = fingerprint(input.lexically_relative(folder_.parent_path()).string());
      if (known_.contains(identity)) continue;
      const Path link = folder_ / fmt::format("{:010.0f}-{}", seconds * 1000, identity);
      std::error_code failure;
      fs::create_hard_link(input, link, failure);
      if (!failure) {
        known_.insert(identity);
      } else if (failure != std::errc::no_such_file_or_directory) {
        throw Error("{}: cannot link: {}", link.string(), failure.message());
      }
    }
  }

 private:
  Path folder_;
  std::set<std::string> known_;
};

class Supervisor {
 public:
  explicit Supervisor(const Session& session)
      : session_(session),
        folder_(session.folder),
        fuzzer_(make_fuzzer(session.engine, folder_)),
        found_(folder_.found()),
        crashed_(folder_.crashed()),
        hung_(folder_.hung()),
        progress_(progress_in(folder_)) {}

  Progress fuzz() {
    if (progress_.runs == 0) {
      fs::create_directories(folder_.seeds());
      ossfuzz::unpack_seeds(session_.target, folder_.seeds());
      found_.collect(files_below(folder_.seeds()), 0);
    }
    checkpoint();
    for (int failed_starts = 0; !should_stop();) {
      const long executions_before = progress_.executions;
      run_once();
      failed_starts = progress_.executions == executions_before && !should_stop() ? failed_starts + 1 : 0;
      if (failed_starts == kFailedStartsAllowed) {
        throw Error("the fuzzer does not start. The end of {}:\n{}", folder_.log().string(),
                    last_lines(read_file(folder_.log()), 8));
      }
    }
    return progress_;
  }

 private:
  double seconds_left() const { return session_.cpu_seconds - progress_.seconds; }
  bool should_stop() const { return called_off_ || seconds_left() <= 0 || Clock::now() >= session_.pause_at; }

  double seconds_to_wait() const {
    const double seconds = std::min(checkpoint_interval(progress_.seconds), seconds_left() + 0.02);
    return session_.watcher ? std::min(seconds, 1.0) : seconds;
  }

  void checkpoint() {
    found_.collect(fuzzer_->queue(progress_.runs), progress_.seconds);
    crashed_.collect(fuzzer_->crashes(), progress_.seconds);
    hung_.collect(fuzzer_->hangs(), progress_.seconds);
    save(folder_.progress(), progress_);
    if (session_.watcher && !session_.watcher(progress_)) called_off_ = true;
  }

  Command next_command(const Path& home) {
    constexpr long kStride = 1'000'003;
    const long seed = (session_.seed + kStride * progress_.runs++) % std::numeric_limits<int>::max();
    Command command = fuzzer_->prepare_run(session_, progress_.runs, seed);
    command.log = folder_.log();
    command.deadline = std::numeric_limits<double>::infinity();
    write_file(folder_.log(), "");
    save(folder_.progress(), progress_);
    std::vector<Path> writable = {home, folder_.writable()};
    append(writable, session_.shared_folders);
    return sandboxed_with_own_tmp(command, writable);
  }

  void run_once() {
    const Scratch home;
    Process process(next_command(home.path()));
    const Progress before = progress_;
    const auto account = [&](double cpu_seconds) {
      progress_.seconds = std::max(progress_.seconds, before.seconds + cpu_seconds);
      progress_.executions =
          std::max(progress_.executions, before.executions + fuzzer_->executions(progress_.runs));
      checkpoint();
      check_activity();
    };

    std::optional<Outcome> outcome;
    do {
      outcome = process.wait_for(seconds_to_wait());
      account(outcome ? outcome->cpu_seconds : process_tree(process.id()).cpu_seconds);
    } while (!outcome && !should_stop());
    if (outcome) return;

    // Interrupted, a fuzzer writes its final figures. The sandbox passes no signal on to its child.
    const std::vector<pid_t> members = process_tree(process.id()).members;
    const size_t fuzzer = why_no_sandbox() ? 0 : 1;
    if (fuzzer < members.size()) kill(members[fuzzer], SIGINT);
    process.wait_for(kSecondsToStop);
    account(0);
  }

  void check_activity() {
    if (progress_.seconds > active_seconds_ + 1) {
      active_seconds_ = progress_.seconds;
      active_at_ = Clock::now();
    } else if (Clock::now() - active_at_ > kLongestIdleTime) {
      throw Error("the target used no CPU for {:.0f} seconds", kLongestIdleTime.count());
    }
  }

  const Session& session_;
  const SessionLayout& folder_;
  std::unique_ptr<Fuzzer> fuzzer_;
  Collector found_;
  Collector crashed_;
  Collector hung_;
  Progress progress_;
  bool called_off_ = false;
  double active_seconds_ = 0;
  Clock::time_point active_at_ = Clock::now();
};

}  // namespace

Progress fuzz(const Session& session) {
  return Supervisor(session).fuzz();
}

Progress progress_in(const SessionLayout& folder) {
  return fs::exists(folder.progress()) ? load<Progress>(folder.progress()) : Progress();
}

std::vector<Find> finds_in(const Path& folder) {
  std::vector<Find> finds;
  for (const Path& input : files_below(folder)) {
    finds.push_back({.input = input, .seconds = std::atof(input.filename().c_str()) / 1000});
  }
  return finds;
}

std::vector<Path> take_until(std::vector<Find>& finds, double seconds) {
  std::vector<Path> inputs;
  auto find = finds.begin();
  for (; find != finds.end() && find->seconds <= seconds; ++find) inputs.push_back(find->input);
  finds.erase(finds.begin(), find);
  return inputs;
}

}  // namespace lorimer::fuzzing
