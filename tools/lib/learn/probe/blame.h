// Which hypotheses a failed experiment speaks against.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Why a call is given up that was never made.
inline constexpr const char* kUnreached = "no known document leads to it";

struct Trouble {
  /// Whose claims are doubted.
  std::string function;
  std::string why;
  /// The likeliest first.
  std::vector<contracts::Claim*> suspects;
  /// It is a leak of memory that the program never held, which no contract may be able to mend.
  bool hidden_leak = false;
  /// No object of the suspect's kind can be had, however it is owned.
  bool lacks_object = false;
  /// It needs a choice that is not the default.
  bool by_choice = false;
  bool met_null = false;
};

/// Whether a fault lies in the library's own memory, on a call that keeps to what its clients do. Such a
/// fault refutes nothing: the trial makes a finding of it.
bool is_librarys(const Bench& bench, const executor::Fault& fault);

/// Whether the clients call it, and with the like of its standing hypotheses; or it is the way in, and
/// nothing about its arguments could be wrong.
bool is_vouched(const contracts::Api& api, const contracts::Contract& contract);

/// Whether the protocol has a loop round a call that its clients make only once.
bool repeats_unlike_clients(const contracts::Api& api, const Protocol& protocol, const std::string& function);

/// The claims of a contract that could cause such a fault. `argument` counts from 1, or is 0.
std::vector<contracts::Claim*> claims_behind(contracts::Contract& contract, executor::Cause cause,
                                             int argument, bool by_choice);

/// What is wrong with an experiment on `function`, if anything is. Settled contracts are not doubted.
std::optional<Trouble> trouble_in(Bench& bench, const Protocol& protocol, const Reading& reading,
                                  const std::string& function);

}  // namespace lorimer::probe
