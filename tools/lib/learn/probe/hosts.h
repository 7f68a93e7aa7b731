// A way in of C++ may be a question to an object, as a search is to a tree. On a blank object it finds
// nothing, so another way in, its host, first fills the object from a fixed document.
#pragma once

#include "learn/probe/knowledge.h"
#include "learn/probe/lineage.h"

namespace lorimer::probe {

/// The deepest way in that is a method of the same class, or of a subclass. Null if `way` needs none.
const Way* host_of(const contracts::Api& api, const Way& way, const std::vector<Way>& ways);

/// The kinds of object that hold the fixed document or its parts. Calls on them are for the host's own
/// harness.
Strings kinds_of_host(const Bench& bench, const Protocol& protocol);

/// Whether it takes or makes an object of one of the kinds.
bool touches(const contracts::Contract& contract, const Strings& kinds);

/// Those that are text, and short enough to stand in a harness.
std::vector<std::string_view> fit_for_a_literal(std::vector<std::string_view> documents);

/// With the one among the bench's documents that takes the host furthest. Nothing if it accepts none.
std::optional<Lineage> lineage_through(Bench bench, const Way& host, const Way& way);

}  // namespace lorimer::probe
