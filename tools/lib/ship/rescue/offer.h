// A harness, a maker and contracts, or some of them, from a model or an agent, and what the proof makes of
// them.
#pragma once

#include "learn/probe/confirmation.h"
#include "ship/report/work.h"
#include "write/whole/whole.h"

namespace lorimer::rescue {

struct Offer {
  /// Its code may be empty.
  whole::Submission harness;
  std::string maker;
  /// Without a harness: the id of the one that the maker is for.
  std::string maker_for;
  /// One to a line.
  Strings contracts;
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
  /// The id of that crash's finding, unless triage blames the harness too.
  std::string finding;
  int branches = 0;
  /// Those that no emitted harness reached before.
  int new_branches = 0;
  /// Without a test of success, no seed counts as accepted.
  bool tests_success = false;
  int accepted_seeds = 0;
  /// Inputs on which the project fails with every contract kept.
  int crashes = 0;
  bool emitted = false;
  std::string why_omitted;
  LORIMER_FIELDS(id, proven, reason, objection, crash, finding, branches, new_branches, tests_success,
                 accepted_seeds, crashes, emitted, why_omitted)
};

/// prove.json.
struct Ruling {
  std::optional<HarnessRuling> harness;
  std::optional<MakerRuling> maker;
  std::vector<probe::Confirmation> contracts;
  LORIMER_FIELDS(harness, maker, contracts)

  /// The rules then have something new to try.
  bool confirms_a_contract() const { return std::ranges::any_of(contracts, &probe::Confirmation::confirmed); }
  bool passed() const {
    return (!harness || harness->proven) && (!maker || maker->kept) &&
           (contracts.empty() || confirms_a_contract());
  }
};

struct Decision {
  Ruling ruling;
  /// If a harness is proven: what would be emitted now.
  pipeline::Selection selection;
};

/// The lines of a text, but for blank ones and comments.
Strings contracts_in(const std::string& text);

/// Stores what passes, and schedules it. `work` is the state before.
Decision rule_on(const report::Work& work, const contracts::Api& api, Offer offer, whole::Terms terms);

std::string text_of(const Ruling& ruling);

}  // namespace lorimer::rescue
