// A harness, a maker or both, from a model or an agent, and what the proof makes of them.
#pragma once

#include "ship/report/work.h"
#include "write/whole/whole.h"

namespace lorimer::rescue {

struct Offer {
  /// Its code may be empty.
  whole::Submission harness;
  std::string maker;
  /// Without a harness: the id of the one that the maker is for.
  std::string maker_for;
};

struct MakerRuling {
  bool kept = false;
  std::string objection;
  /// What its documents reach that neither the samples nor any emitted harness does.
  int new_branches = 0;
  LORIMER_FIELDS(kept, objection, new_branches)
};

struct HarnessRuling {
  std::string id;
  bool proven = false;
  /// Of one that is not: the failure's name, and all of it in words.
  std::string reason;
  std::string objection;
  /// If it is refused for a crash: the folder with its code and the input.
  std::string crash;
  int branches = 0;
  /// Those that no emitted harness reached before.
  int new_branches = 0;
  int accepted_seeds = 0;
  /// Inputs on which the project fails with every contract kept.
  int crashes = 0;
  bool emitted = false;
  std::string why_omitted;
  LORIMER_FIELDS(id, proven, reason, objection, crash, branches, new_branches, accepted_seeds, crashes,
                 emitted, why_omitted)
};

/// prove.json.
struct Ruling {
  std::optional<HarnessRuling> harness;
  std::optional<MakerRuling> maker;
  LORIMER_FIELDS(harness, maker)

  bool passed() const { return (!harness || harness->proven) && (!maker || maker->kept); }
};

/// Stores what passes, and schedules it. `work` is the state before.
Ruling rule_on(const report::Work& work, const contracts::Api& api, Offer offer, whole::Terms terms);

std::string text_of(const Ruling& ruling);

}  // namespace lorimer::rescue
