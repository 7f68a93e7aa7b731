// Takes out of a choice the values that fail, so that the others stay.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Asks `fails` with each value of the standing list in its place. Nothing if none fails, or all do.
std::optional<contracts::Hypothesis> without_failing_values(contracts::Claim& claim,
                                                            const std::function<bool()>& fails);

/// A flag of one call may make a later one start a process or write a file. Takes out the values of the main
/// path with which this document does so, and says whether there were any.
bool rule_out_side_effects(Bench& bench, const Protocol& protocol, const std::string& document);

/// A flag of the way in may mean that the length is ignored. Takes out the values with which most documents
/// are read past their end, unless they end with a zero.
void rule_out_terminated_modes(Bench& bench, const Protocol& protocol);

/// The last enumerator may only count the others. Takes it out if nobody uses it as a value, and it alone
/// leads past the end of one of the library's tables.
void rule_out_counts(Bench& bench, const Protocol& protocol);

}  // namespace lorimer::probe
