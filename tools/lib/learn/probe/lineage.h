// Some ways in read into an object that was itself made from a document, such as a schema or a grammar. No
// guess gives one, but a recorded client shows the document and the calls that lead from it to the object.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

struct Lineage {
  protocol::Steps steps;
  /// Of the steps: with the client's document, and the names that clients passed along with that one.
  contracts::Contracts contracts;
  std::map<std::string, Strings> makers;
};

/// Stricter than is_text, since the contracts are stored as JSON, which holds no stray byte.
bool is_ascii_text(std::string_view bytes);

/// For the recorded calls that got data in that parameter, the commonest first. The document stands in the
/// harness, so it must be text of at most 8 KiB.
std::vector<Lineage> lineages_of(const Bench& bench, const std::string& function, size_t parameter);

}  // namespace lorimer::probe
