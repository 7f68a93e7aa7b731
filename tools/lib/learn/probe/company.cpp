#include "learn/probe/company.h"

#include "learn/contracts/proposal.h"

namespace lorimer::probe {
namespace {

using contracts::CallGraph;
using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;

constexpr size_t kMostForerunners = 5;

/// Null unless it makes one that clients were seen to release.
const Hypothesis* product_of(const Bench& bench, const std::string& maker) {
  const auto contract = bench.contracts.find(maker);
  if (contract == bench.contracts.end()) return nullptr;
  const auto products = contract->second.standing(Shape::kProduct);
  return !products.empty() && bench.api.usage.enders(maker).contains(products[0]->releaser) ? products[0]
                                                                                            : nullptr;
}

/// Two names for one release lead to the same code.
bool has_own_code(const CallGraph& graph, const std::string& releaser, const std::string& other) {
  const CallGraph::Nodes theirs = graph.reach({other}, CallGraph::Through::kNames);
  return std::ranges::any_of(graph.reach({releaser}, CallGraph::Through::kNames), [&](int node) {
    return graph.key(node) != releaser && !contains(theirs, node);
  });
}

}  // namespace

Company::Company(const Bench& bench) : bench_(bench) {
  for (const facts::Client& client : bench.api.facts.clients) {
    std::vector<const Contract*>& calls = calls_by_file_[client.place.substr(0, client.place.rfind(':'))];
    for (const facts::ClientCall& call : client.calls) {
      if (bench.contracts.contains(call.function)) calls.push_back(&bench.contracts.at(call.function));
    }
  }
}

Strings Company::forerunners_of(const std::string& function) const {
  const auto given = bench_.contracts.at(function).standing(Shape::kHandle);
  if (given.empty()) return {};
  const std::set<std::string> releasers = contracts::releasers_in(bench_.api, bench_.contracts);
  const auto is_setter = [&](const Contract& contract) {
    const facts::Function& declared = bench_.api.function(contract.function);
    return contract.function != function && contract.takes(given[0]->kind) && contract.excluded.empty() &&
           !releasers.contains(contract.function) && contract.standing(Shape::kInput).empty() &&
           contract.standing(Shape::kProduct).empty() && bench_.api.shape(declared.result).pointers == 0 &&
           !contracts::only_reads(bench_.api, declared);
  };
  std::multimap<size_t, std::string> by_distance;
  for (const auto& [file, calls] : calls_by_file_) {
    Strings setters;
    for (const Contract* call : calls) {
      if (is_setter(*call)) setters.push_back(call->function);
      for (size_t i = 0; call->function == function && i < setters.size(); ++i)
        by_distance.emplace(setters.size() - i, setters[i]);
    }
  }
  Strings names;
  for (const auto& [distance, name] : by_distance) {
    if (names.size() < kMostForerunners) add_once(names, name);
  }
  return names;
}

const Strings& Company::strangers_to(const std::string& maker) const {
  const auto [known, is_new] = strangers_.try_emplace(maker);
  const Hypothesis* own = is_new ? product_of(bench_, maker) : nullptr;
  if (own == nullptr) return known->second;
  for (const auto& [name, contract] : bench_.contracts) {
    const Hypothesis* other = product_of(bench_, name);
    if (other != nullptr && other->kind == own->kind && other->releaser != own->releaser &&
        has_own_code(bench_.api.graph, own->releaser, other->releaser) &&
        has_own_code(bench_.api.graph, other->releaser, own->releaser))
      known->second.push_back(name);
  }
  return known->second;
}

bool Company::is_foreign(const std::string& function, const std::string& maker) const {
  const Strings& strangers = strangers_to(maker);
  if (strangers.empty()) return false;
  const std::string& kind = product_of(bench_, maker)->kind;
  if (!bench_.contracts.at(function).takes(kind)) return false;
  Strings origins;
  for (const auto& [name, count] : bench_.api.usage.makers(function)) {
    if (bench_.contracts.contains(name) && bench_.contracts.at(name).makes(kind)) origins.push_back(name);
  }
  for (const auto& [file, calls] : calls_by_file_) {
    const Contract* latest = nullptr;
    for (const Contract* call : calls) {
      if (call->function == function && latest != nullptr) origins.push_back(latest->function);
      if (call->makes(kind)) latest = call;
    }
  }
  return !origins.empty() &&
         std::ranges::all_of(origins, [&](const std::string& name) { return contains(strangers, name); });
}

bool Company::is_foreign(const std::string& function, const Protocol& protocol) const {
  Strings makers = protocol.path();
  for (const auto& [kind, names] : protocol.makers) makers.push_back(names[0]);
  return std::ranges::any_of(makers, [&](const std::string& maker) { return is_foreign(function, maker); });
}

}  // namespace lorimer::probe
