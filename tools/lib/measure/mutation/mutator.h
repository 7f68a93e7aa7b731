// The fuzzer's side: which inputs to ask about, and what to make of each answer. It never waits for a model.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <random>

#include "measure/mutation/socket.h"
#include "measure/mutation/target.h"

namespace lorimer::mutation {

struct Mutant {
  std::string bytes;
  /// For its name in the queue.
  std::string description;
};

class Mutator {
 public:
  using Clock = std::chrono::steady_clock;

  Mutator(Path socket_file, Target target, unsigned seed);
  ~Mutator() { send_tally(); }

  /// The fuzzer turns to this entry of its queue.
  void visit(const Path& entry) { current_ = entry; }
  /// The fuzzer has saved an entry.
  void note_find(const Path& entry, const Path& parent, Clock::time_point now);
  /// Talks to the server if it is time to, and gives what to run beside the visited entry, which holds
  /// `input`.
  std::vector<Mutant> mutate(std::string_view input, Clock::time_point now);
  void note_execution() { ++tally_.executions; }

 private:
  /// The new part of a reply, which is tried in other inputs too.
  struct Graft {
    Edit edit;
    unsigned reply = 0;
    int uses_left = 0;
  };
  struct Find {
    Path entry;
    Clock::time_point time;
  };

  void talk(std::string_view input, Clock::time_point now, std::vector<Mutant>& mutants);
  void send_tally();
  const Path& entry_to_ask_about(Clock::time_point now);
  void ask_about(const Path& entry);
  bool order(const Path& entry, std::string_view visited, std::vector<Mutant>& mutants);
  Mutant mutant_of(const Made& made, std::string_view visited);
  void apply(const Answer& answer, std::string_view visited, std::vector<Mutant>& mutants);
  std::string grafted(const Edit& edit, std::string_view input);
  size_t below(size_t limit) { return random_() % limit; }

  Path socket_file_;
  Target target_;
  std::mt19937 random_;
  Socket server_;
  Clock::time_point last_talk_;
  Path current_;
  /// The entries asked about so far. A question names its entry by the place in this list.
  std::vector<Path> asked_;
  std::map<Path, uint32_t> place_of_;
  std::deque<Find> lately_fruitful_;
  std::deque<Graft> grafts_;
  size_t answers_ = 0;
  Tally tally_;
};

}  // namespace lorimer::mutation
