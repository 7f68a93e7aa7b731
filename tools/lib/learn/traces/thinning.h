// Cuts what clients did down to what teaches something.
#pragma once

#include "learn/facts/facts.h"
#include "learn/traces/traces.h"

namespace lorimer::traces {

/// The parameters whose every value is worth seeing, by function and position.
using Choices = std::set<std::pair<std::string, size_t>>;

Choices choices_in(const facts::Facts& facts);

/// Keeps of each loop the first three turns, the last, and any with a new site or choice. The loop in which
/// a client was stopped has no last turn.
void fold_loops(Trace& trace, const Choices& choices);

/// The trace, or if it is long, stretches of it that share no object, each thinned as far as need be.
std::vector<Trace> short_traces(const Trace& trace, const Choices& choices);

/// Distinct traces with at most so many values in all, in their order. Those with something new come first
/// to the room. Each has its identities and sites numbered from 1.
std::vector<Trace> select_traces(std::vector<Trace> traces, const Choices& choices, size_t values);

/// Calls `visit` for the arguments, the result and all their parts.
template <class AnyCall, class Visit>
void for_each_value(AnyCall& call, Visit visit) {
  const auto with_parts = [&](auto& value) {
    visit(value);
    for (auto& part : value.before) visit(part);
    for (auto& part : value.after) visit(part);
  };
  for (auto& argument : call.arguments) with_parts(argument);
  with_parts(call.result);
}

}  // namespace lorimer::traces
