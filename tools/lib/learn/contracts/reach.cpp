#include "learn/contracts/reach.h"

namespace lorimer::contracts {

CallGraph::CallGraph(const facts::Facts& facts) {
  for (const auto& [key, code] : facts.code) {
    index_[key] = static_cast<int>(keys_.size());
    keys_.push_back(key);
    code_.push_back(&code);
  }
  const auto add = [this](Nodes& nodes, const std::set<std::string>& keys) {
    for (const std::string& key : keys) {
      if (const auto node = index_.find(key); node != index_.end()) nodes.push_back(node->second);
    }
  };
  for (const facts::Code* code : code_) {
    add(named_.emplace_back(), code->calls);
    add(named_.back(), code->refers);
    add(pointed_.emplace_back(), code->may_call);
  }
}

CallGraph::Nodes CallGraph::reach(const Strings& functions, Through through) const {
  Nodes found;
  std::vector<bool> seen(size());
  const auto visit = [&](int node) {
    if (!seen[node]) found.push_back(node);
    seen[node] = true;
  };
  for (const std::string& function : functions) {
    if (const auto node = index_.find(function); node != index_.end()) visit(node->second);
  }
  for (size_t next = 0; next < found.size();) {
    const int node = found[next++];
    std::ranges::for_each(named_[node], visit);
    if (through == Through::kPointersToo) std::ranges::for_each(pointed_[node], visit);
  }
  return found;
}

int CallGraph::branches(const Nodes& nodes) const {
  int sum = 0;
  for (const int node : nodes) sum += code_[node]->branches;
  return sum;
}

bool CallGraph::includes(const Nodes& nodes, const std::string& function) const {
  return std::ranges::any_of(
      nodes, [&](int node) { return keys_[node] == function || keys_[node].ends_with(":" + function); });
}

std::unordered_map<std::string, CallGraph::Chain> CallGraph::callers_of(
    std::string_view functions, Through through, const std::set<std::string>& barriers) const {
  const Strings wanted = split(functions);
  std::unordered_map<std::string, Chain> callers;
  std::vector<Nodes> called_by(size());
  Nodes found;
  for (int node = 0; node < static_cast<int>(size()); ++node) {
    for (const int callee : named_[node]) {
      if (through != Through::kCalls || code_[node]->calls.contains(keys_[callee]))
        called_by[callee].push_back(node);
    }
    for (const std::string& name : wanted) {
      const bool outside = code_[node]->calls.contains(name) && !index_.contains(name);
      if (outside && callers.emplace(keys_[node], Chain{name, 1}).second) found.push_back(node);
    }
  }
  for (size_t next = 0; next < found.size(); ++next) {
    const Chain chain = callers.at(keys_[found[next]]);
    for (const int caller : called_by[found[next]]) {
      if (!barriers.contains(keys_[caller]) &&
          callers.emplace(keys_[caller], Chain{chain.end, chain.length + 1}).second)
        found.push_back(caller);
    }
  }
  return callers;
}

}  // namespace lorimer::contracts
