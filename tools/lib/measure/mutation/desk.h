// The server's bookkeeping, apart from its sockets and threads: whose question is next, and what a reply is
// worth.
#pragma once

#include <deque>
#include <map>

#include "measure/mutation/figures.h"
#include "measure/mutation/wire.h"

namespace lorimer::mutation {

class Desk {
 public:
  using Fuzzer = long;
  struct Job {
    Fuzzer fuzzer = 0;
    Question question;
  };

  explicit Desk(Figures start) : figures(std::move(start)) {}

  void post(Fuzzer fuzzer, Question question);
  void credit(const Tally& tally);
  void forget(Fuzzer fuzzer) { waiting_.erase(fuzzer); }

  bool has_job() const { return !waiting_.empty(); }
  /// The fuzzers take turns, each with its newest question.
  Job take_job();
  /// Counts the reply, and gives the answer to pass on unless the reply is bad, an echo or a repeat.
  std::optional<Answer> judge(const Job& job, const model::Reply& reply);

  Figures figures;

 private:
  bool is_repeat(const Job& job, const std::string& replacement);

  std::map<Fuzzer, std::deque<Question>> waiting_;
  Fuzzer last_served_ = -1;
  /// Hashes of replies, each in the one slot that it names, so that the memory is fixed.
  std::vector<size_t> seen_ = std::vector<size_t>(1 << 16);
};

}  // namespace lorimer::mutation
