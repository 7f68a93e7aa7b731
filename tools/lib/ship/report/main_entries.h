// The few public functions that lead to most of a library's code. No name is read.
#pragma once

#include "learn/contracts/reach.h"

namespace lorimer::report {

struct Work;

struct MainEntry {
  std::string function;
  /// Itself, then the public functions that lead to most of the same code.
  Strings family;
  /// What no earlier entry reaches, without the helpers that other entries or small functions share.
  contracts::CallGraph::Nodes own;
  /// The branches that no earlier entry reaches.
  int weight = 0;
};

/// A greedy cover of the call graph, the largest first; then what the project's tools call on their input.
std::vector<MainEntry> main_entries(const Work& work, const contracts::CallGraph& graph);

}  // namespace lorimer::report
