// The shortest program that gets a document into one function.
#pragma once

#include "learn/probe/bench.h"
#include "learn/probe/knowledge.h"
#include "learn/probe/lineage.h"

namespace lorimer::probe {

struct Entry {
  Way way;
  /// What the library wrote under that program.
  Strings outputs;
};

/// One that only leads to `known` edges gets no further steps.
Entry find_entry(const Bench& bench, const std::string& function, const Edges& known = {});

/// The way with those steps before it, unless it then looks at less of its document.
Way deepened_by(const Bench& bench, const Way& way, const Lineage& lineage);

/// Whether these documents take the way's program to much that it had not reached.
bool gains_by(Bench bench, const Way& way, const Strings& documents);

}  // namespace lorimer::probe
