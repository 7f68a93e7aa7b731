// The inputs that a trial runs, the cheapest ways to show a wrong harness first. Each throws a Rejection.
#pragma once

#include <stop_token>

#include "prove/trial/record.h"

namespace lorimer::trial {

class Explorer {
 public:
  Explorer(Record& record, long seed) : record_(record), format_(record.format()), random_(seed) {}

  /// Empty, short and meaningless inputs, with and without choices.
  void run_junk();
  /// Every candidate seed with the default choices, as far as the budget goes. Says whether that was to the
  /// end.
  bool run_pool(const seeds::Pool& pool, Work further_budget);
  /// Whole inputs on which the harness is expected to fail.
  void run_suspects(const Strings& inputs);
  /// Many trailers on the best documents of one origin, and those documents cut short.
  void run_choices(Origin origin);
  /// The pool again with other choices, since an option may decide what is accepted; and in pairs.
  void run_pool_with_choices(const seeds::Pool& pool);
  /// More trailers on the quickest documents, while that brings calls to run that never did.
  void run_for_missing_calls();
  /// A short libFuzzer run from these seeds; then what it found is recorded.
  void fuzz(const Strings& seeds, const Path& dictionary);
  /// A long one, and as long a run of random trailers.
  void endure(const Strings& seeds, const Path& dictionary, Work budget);

 private:
  void fuzz(const Strings& seeds, const Path& dictionary, Work budget, Work runs);
  /// Rounds of random trailers on a probe of their own. Returns those that failed, for the record to judge.
  std::vector<Strings> scout(Probe& probe, const Strings& documents, Work budget,
                             const std::stop_token& stop);
  /// Documents drawn from these, many of them in pairs, each with a random trailer.
  Strings drawn_from(const Strings& documents);
  std::string with_choices(const std::string& document) {
    return format_.input(document, format_.random_trailer(random_));
  }

  Record& record_;
  const InputFormat& format_;
  std::mt19937_64 random_;
};

}  // namespace lorimer::trial
