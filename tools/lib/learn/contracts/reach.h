// What code a set of functions can get to.
#pragma once

#include <unordered_map>

#include "learn/facts/facts.h"

namespace lorimer::contracts {

class CallGraph {
 public:
  /// Calls through pointers reach whatever any caller may have stored there: right for coverage, too
  /// wide for blaming a function for an effect.
  enum class Through { kCalls, kNames, kPointersToo };
  using Nodes = std::vector<int>;

  explicit CallGraph(const facts::Facts& facts);

  Nodes reach(const Strings& functions, Through through = Through::kPointersToo) const;
  int branches(const Nodes& nodes) const;
  const facts::Code& code(int node) const { return *code_[node]; }
  size_t size() const { return code_.size(); }
  /// Whether one of the nodes is the function, be it static or not.
  bool includes(const Nodes& nodes, const std::string& function) const;

  struct Chain {
    std::string end;
    int length = 0;
  };
  /// For each function that can come to call one of the C library's `functions`, the shortest chain of calls.
  /// The search passes none of the `barriers`.
  std::unordered_map<std::string, Chain> callers_of(std::string_view functions, Through through,
                                                    const std::set<std::string>& barriers = {}) const;

  const std::string& key(int node) const { return keys_[node]; }

 private:
  std::unordered_map<std::string, int> index_;
  Strings keys_;
  std::vector<const facts::Code*> code_;
  std::vector<Nodes> named_;
  std::vector<Nodes> pointed_;
};

}  // namespace lorimer::contracts
