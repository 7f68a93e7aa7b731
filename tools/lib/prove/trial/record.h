// All that a trial has run so far. Each fault is judged as it comes: the harness's own end the trial.
#pragma once

#include <set>

#include "prove/seeds/pool.h"
#include "prove/trial/blame.h"
#include "prove/trial/detours.h"
#include "prove/trial/inputs.h"

namespace lorimer::trial {

/// Where an input came from. Only the pool's may become seeds.
enum class Origin { kPool, kMadeUp, kFuzzing };

struct Observation : Run {
  Origin origin = Origin::kPool;
  bool accepted = false;
};

class Record {
 public:
  Record(Probe& probe, const seeds::Pool& pool);

  Probe& probe() const { return probe_; }
  const InputFormat& format() const { return format_; }
  const harness::Description& description() const { return probe_.target().description(); }
  /// The runs that ended well.
  const std::vector<Observation>& observations() const { return observations_; }
  /// Faults that do not count against the harness, one of each signature.
  const std::vector<Judgement>& findings() const { return findings_; }
  /// The findings that runs now step round.
  const std::vector<Detour>& detours() const { return detours_; }
  bool is_sample(const std::string& document) const { return samples_.contains(document); }
  bool accepted(const std::string& input) const;
  bool ever_called(const std::string& function) const { return called_.contains(function); }

  /// Runs the inputs in order while the budget lasts, going on past findings. Throws a Rejection.
  /// Without an origin only their faults count. Returns the work done.
  Work run(Strings inputs, std::optional<Origin> origin, Work budget);

  /// Judges a fault that ended a process. `upcoming` are inputs that were to follow. Throws a Rejection.
  /// Returns whether runs step round it from now on.
  bool weigh(const Fault& fault, const Strings& upcoming = {});

  /// Up to `count` different documents: accepted ones first, and of those each time the one that adds most
  /// edges to the others' for its cost.
  Strings best_documents(size_t count, std::optional<Origin> origin = std::nullopt) const;

 private:
  struct Sightings {
    /// Its place in findings().
    size_t finding = 0;
    /// The samples that failed in this way.
    std::set<std::string> samples;
  };

  bool weigh_again(const Fault& fault, Sightings& known);
  References references_for(const Fault& fault, const Strings& upcoming) const;
  Detour detour_for(const Judgement& finding) const;
  bool step_round_leak(const Judgement& finding);
  bool step_round_crash(const Judgement& finding);

  Probe& probe_;
  InputFormat format_;
  const seeds::Pool& pool_;
  std::set<std::string_view> samples_;
  std::vector<Observation> observations_;
  std::set<std::string> called_;
  std::vector<Judgement> findings_;
  std::vector<Detour> detours_;
  std::map<std::string, Sightings> signatures_;
};

}  // namespace lorimer::trial
