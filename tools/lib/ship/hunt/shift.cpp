#include "ship/hunt/shift.h"

#include <csignal>
#include <future>
#include <utility>

#include "ship/fuzzing/fuzzer.h"
#include "ship/hunt/rota.h"

namespace lorimer::hunt {
namespace {

using fuzzing::Clock;

/// Triage takes a second for a hang, and OSS-Fuzz's 25 would eat a short turn.
constexpr const char* kTimeLimit = "-timeout=2";
/// A turn in which each input of the corpus ran less often was mostly loading.
constexpr long kRunsToBeWarm = 5;
constexpr double kShortestSession = 1;

std::atomic<bool> interrupted = false;

/// Carries one session's finds and failures out of its folder, which does not last.
class Gleaner {
 public:
  Gleaner(const fuzzing::Session& session, Corpus& corpus, Path failures, std::string lens, Tally& tally)
      : session_(session),
        corpus_(corpus),
        failures_(std::move(failures)),
        lens_(std::move(lens)),
        tally_(tally) {}

  void glean(const fuzzing::Progress& progress) {
    tally_.executions += progress.executions - std::exchange(executions_, progress.executions);
    for (const Path& file : files_below(session_.folder.found())) {
      if (progress.runs == 0) seen_.insert(file);
      if (seen_.insert(file).second) keep(read_file(file));
    }
    save_failures(session_.folder.crashed(), "crash");
    save_failures(session_.folder.hung(), "timeout");
  }

  /// Of the inputs that the fuzzer went on to shorten, only the last stays. Returns how many are new.
  size_t finish(const fuzzing::Progress& progress) {
    glean(progress);
    std::set<Path> replaced(added_.begin(), added_.end());
    for (const Path& file : fuzzing::make_fuzzer(session_.engine, session_.folder)->queue(progress.runs)) {
      const std::string input = read_file(file);
      keep(input);
      std::erase_if(replaced,
                    [name = fingerprint(input)](const Path& one) { return one.filename() == name; });
    }
    for (const Path& file : replaced) corpus_.withdraw(file);
    tally_.new_inputs -= std::ssize(replaced);
    return added_.size() - replaced.size();
  }

 private:
  void keep(const std::string& input) {
    if (const std::optional<Path> file = corpus_.add(input)) {
      added_.push_back(*file);
      ++tally_.new_inputs;
    }
  }

  void save_failures(const Path& folder, std::string_view kind) {
    for (const Path& file : files_below(folder)) {
      if (!seen_.insert(file).second) continue;
      const std::string input = read_file(file);
      const Path saved = failures_ / fmt::format("{}-{}-{}", lens_, kind, fingerprint(input));
      tally_.failures += fs::exists(saved) ? 0 : 1;
      write_file(saved, input);
    }
  }

  const fuzzing::Session& session_;
  Corpus& corpus_;
  Path failures_;
  std::string lens_;
  Tally& tally_;
  long executions_ = 0;
  std::set<Path> seen_;
  std::vector<Path> added_;
};

class Crew {
 public:
  Crew(const project::Layout& layout, const Shift& shift, Tally& tally)
      : layout_(layout),
        shift_(shift),
        tally_(tally),
        end_(Clock::now() +
             std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(shift.seconds))),
        rota_(shift.runners.size(), shift.seconds * static_cast<double>(shift.jobs)) {}

  void work(long core) {
    for (std::unique_lock lock(mutex_);
         (goes_on() || is_first_round()) && broken_.size() < shift_.runners.size();) {
      const Rota::Turn turn = rota_.next();
      if (broken_.contains(turn.runner)) continue;
      const long seed = shift_.seed + turns_++;
      lock.unlock();
      try {
        const auto [new_inputs, warm] = take(turn, core, seed);
        lock.lock();
        rota_.report(turn, new_inputs, warm);
      } catch (const Error& error) {
        lock.lock();
        broken_.emplace(turn.runner, error.what());
      }
    }
  }

  const std::map<size_t, std::string>& broken() const { return broken_; }

 private:
  bool goes_on() const { return !interrupted && Clock::now() < end_; }

  bool is_first_round() const { return !interrupted && turns_ < std::ssize(shift_.runners); }

  std::pair<size_t, bool> take(const Rota::Turn& turn, long core, long seed) const {
    const Runner& runner = shift_.runners[turn.runner];
    const Scratch scratch(layout_.scratch(fmt::format("fuzz-{}", core)));
    fuzzing::Session session = {.folder = {scratch.path()},
                                .engine = runner.engine,
                                .target = runner.target,
                                .cmplog = runner.cmplog,
                                .cpu_seconds = std::max(turn.seconds, kShortestSession),
                                .seed = seed,
                                .environment = runner.environment,
                                .shared_folders = runner.shared_folders};
    session.target.seed_archive.clear();
    session.target.libfuzzer_flags.emplace_back(kTimeLimit);
    const long inputs = static_cast<long>(runner.corpus->copy_to(session.folder.seeds()));
    Gleaner gleaner(session, *runner.corpus, layout_.untriaged(runner.target.name), name_of(shift_.lens),
                    tally_);
    session.watcher = [&](const fuzzing::Progress& progress) {
      gleaner.glean(progress);
      // However short the time, the fuzzer may go through its corpus.
      return progress.executions <= inputs ? !interrupted : goes_on();
    };
    const fuzzing::Progress progress = fuzzing::fuzz(session);
    return {gleaner.finish(progress), progress.executions > kRunsToBeWarm * inputs};
  }

  const project::Layout& layout_;
  const Shift& shift_;
  Tally& tally_;
  const Clock::time_point end_;
  std::mutex mutex_;
  Rota rota_;
  long turns_ = 0;
  std::map<size_t, std::string> broken_;
};

}  // namespace

Strings work(const project::Layout& layout, const Shift& shift, StatusLine& status, Tally& tally) {
  Crew crew(layout, shift, tally);
  std::vector<std::future<void>> cores;
  for (long core = 0; core < shift.jobs; ++core)
    cores.push_back(std::async(std::launch::async, &Crew::work, &crew, core));
  for (std::future<void>& core : cores) {
    while (core.wait_for(std::chrono::milliseconds(250)) != std::future_status::ready)
      status.show(name_of(shift.lens), tally);
  }
  status.clear();
  for (std::future<void>& core : cores) core.get();
  Strings names;
  for (const auto& [runner, why] : crew.broken()) {
    names.push_back(shift.runners[runner].target.name);
    say("{} cannot be fuzzed ({}): {}", names.back(), name_of(shift.lens), why);
  }
  return names;
}

void catch_interruption() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() {
  return interrupted;
}

}  // namespace lorimer::hunt
