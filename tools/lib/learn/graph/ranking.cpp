#include "learn/graph/ranking.h"

#include <cmath>

#include "base/cxx_names.h"
#include "learn/graph/walk.h"

namespace lorimer::graph {
namespace {

using contracts::CallGraph;

/// So many are tried even if they reach nothing new, in case the first ones fail their trials.
constexpr size_t kFewestTried = 2;
/// A way in is tried if it leads to this share of new code, or was seen to run as much.
constexpr size_t kLeastShare = 60;
constexpr int kLeastGain = 8;
/// A side door has under this share of new code, and an earlier way in runs so many times as much on a
/// document.
constexpr int kShareOfSideDoor = 20;
constexpr int kDepthOverSideDoor = 8;
/// Of the edges that a twin was seen to run, under this share is new.
constexpr size_t kShareOfTwin = 5;
/// With less that is new, the selection would take its harness for a copy.
constexpr long kShareOfACopy = 20;

struct Candidate {
  Triplet triplet;
  CallGraph::Nodes nodes;
  /// Those that the way in names itself. The others may need a state that only another way in brings about.
  CallGraph::Nodes own_nodes;
  /// Of a constructor, its class's methods. A virtual call seems to reach those of every class, and runs only
  /// these.
  CallGraph::Nodes methods;
  std::vector<uint32_t> edges;
  int sensitivity = 0;
  Strings path;
  /// The path, and what makes its objects.
  Strings needed;
  /// Between ways in to the same code: the one that was seen to go deep, and exact bytes before text and
  /// files.
  double preference = 1;
  /// It is a search, or the like, and leaves the calls on its object to the way in that fills that.
  bool only_asks = false;
};

/// Whether `outer` only works out a length, and leaves the rest to `isf`. It hides each read past the end.
bool is_front_of(const contracts::Api& api, const std::string& outer, const Label& isf) {
  const auto code = api.facts.code.find(outer);
  return isf.first("bytes") != nullptr && code != api.facts.code.end() && code->second.branches == 0 &&
         code->second.calls.contains(isf.name) && code->second.calls.contains("strlen");
}

bool is_used(const contracts::Api& api, const Label& isf) {
  return api.usage.is_used(isf.name) ||
         std::ranges::any_of(api.facts.functions, [&](const facts::Function& other) {
           return api.usage.is_used(other.name) && is_front_of(api, other.name, isf);
         });
}

double preference_for(const contracts::Api& api, const Label& isf, const probe::Way& way, int deepest) {
  const double form = isf.first("bytes") != nullptr    ? 1
                      : isf.first("text") != nullptr   ? 0.9
                      : isf.first("path") != nullptr   ? 0.8
                      : isf.first("reader") != nullptr ? 0.75
                                                       : 0.85;
  return form * (is_used(api, isf) ? 1 : 0.7) * std::pow((way.sensitivity + 20.0) / (deepest + 20.0), 0.7);
}

CallGraph::Nodes methods_behind(const contracts::Api& api, const facts::Function& function,
                                CallGraph::Nodes nodes) {
  if (!function.native || function.native->way != facts::Way::kConstructor) return {};
  const std::string scope = plain_name(function.native->callee) + "::";
  std::erase_if(nodes, [&](int node) { return !api.graph.key(node).starts_with(scope); });
  return nodes;
}

std::vector<Candidate> candidates_in(const contracts::Api& api, const probe::Knowledge& knowledge,
                                     const Labels& labels, const Graph& graph, const Scope& scope) {
  int deepest = 0;
  for (const probe::Way& way : knowledge.ways) deepest = std::max(deepest, way.sensitivity);
  const Strings& entries = api.project.hints.entries;
  std::vector<Candidate> candidates;
  std::set<std::string> ids;
  for (const Label& isf : labels.functions) {
    const bool drawn = std::ranges::count(graph.edges, isf.name, &Edge::function) > 0;
    if (!isf.is(Role::kIsf) || !drawn || (!entries.empty() && !contains(entries, isf.name))) continue;
    if (api.find(isf.name) == nullptr) throw Error("{} is labelled, but is not a public function", isf.name);
    const probe::Way unprobed;
    const probe::Way* way = knowledge.way(isf.name);
    Candidate candidate = {triplet_of(api, labels, graph, isf, way),
                           {},
                           api.graph.reach({isf.name}, CallGraph::Through::kNames)};
    way = way == nullptr ? &unprobed : way;
    candidate.edges = way->edges;
    candidate.only_asks = contracts::is_query(api, api.function(isf.name));
    candidate.sensitivity = way->sensitivity;
    candidate.path = way->protocol.path();
    for (const auto& [name, contract] : way->contracts) candidate.needed.push_back(name);
    candidate.preference = preference_for(api, isf, *way, deepest);
    candidate.nodes = api.graph.reach(candidate.triplet.functions());
    candidate.methods = methods_behind(api, api.function(isf.name), candidate.nodes);
    if (!scope.function.empty() && !api.graph.includes(candidate.nodes, scope.function)) continue;
    candidate.triplet.reach = api.graph.branches(candidate.nodes);
    for (const std::string& encoder : way->encoders) candidate.triplet.encoders.push_back(id_for(encoder));
    while (!ids.insert(candidate.triplet.id).second) candidate.triplet.id += '_';
    candidates.push_back(std::move(candidate));
  }
  return candidates;
}

/// Trying every call again on the poor objects of a side door, or on the same objects from a twin, costs as
/// much as on the main way in, and gains little. `deepest` has, for each function, the sensitivity of the
/// best earlier triplet that calls it.
void leave_shared_calls(const Candidate& candidate, size_t new_edges, Triplet& triplet,
                        std::map<std::string, int>& deepest) {
  const bool is_twin = new_edges * kShareOfTwin < candidate.edges.size();
  const int enough =
      is_twin ? candidate.sensitivity * 4 / 5 : kDepthOverSideDoor * (candidate.sensitivity + 1);
  if (triplet.new_reach * kShareOfSideDoor < triplet.reach) {
    for (const std::string& name : std::exchange(triplet.prf, {}))
      (deepest[name] > enough && !contains(candidate.needed, name) ? triplet.shared : triplet.prf)
          .push_back(name);
  }
  // A step of this path may be one that a later way in has yet to find.
  for (const std::string& name : triplet.prf) {
    if (!contains(candidate.path, name) && !candidate.only_asks)
      deepest[name] = std::max(deepest[name], candidate.sensitivity);
  }
}

[[noreturn]] void explain_none(const contracts::Api& api, const Labels& labels, const Scope& scope) {
  const bool defined = std::ranges::any_of(api.facts.code, [&](const auto& entry) {
    return entry.first == scope.function || entry.first.ends_with(":" + scope.function);
  });
  if (!defined) throw Error("the build defines no function named \"{}\"", scope.function);
  const Label* label = labels.find(scope.function);
  if (label != nullptr && !label->rejected.empty())
    throw Error("no harness may call {}: {}", scope.function, label->rejected);
  throw Error("no function that takes input, and none that works on what those produce, can reach {}",
              scope.function);
}

}  // namespace

Triplets rank_triplets(const contracts::Api& api, const probe::Knowledge& knowledge, const Labels& labels,
                       const Graph& graph, const Scope& scope) {
  std::vector<Candidate> waiting = candidates_in(api, knowledge, labels, graph, scope);
  if (waiting.empty() && !scope.function.empty()) explain_none(api, labels, scope);
  std::vector<bool> reached(api.graph.size());
  std::vector<bool> entered(api.graph.size());
  std::vector<bool> made(api.graph.size());
  std::set<uint32_t> run;
  std::map<std::string, int> deepest;
  const auto fresh = [&](const CallGraph::Nodes& nodes, const std::vector<bool>& old) {
    int branches = 0;
    for (const int node : nodes) branches += old[node] ? 0 : api.graph.code(node).branches;
    return branches;
  };
  const auto new_edges = [&](const Candidate& one) {
    return static_cast<int>(
        std::ranges::count_if(one.edges, [&](uint32_t edge) { return !run.contains(edge); }));
  };
  const auto gain = [&](const Candidate& one) {
    return fresh(one.nodes, reached) + fresh(one.own_nodes, entered) + fresh(one.methods, made) +
           new_edges(one);
  };
  Triplets ranked;
  int least = kLeastGain;
  while (!waiting.empty()) {
    const auto best = std::ranges::max_element(
        waiting, {}, [&](const Candidate& one) { return (gain(one) + 1) * one.preference; });
    const size_t rank = ranked.triplets.size();
    Triplet& triplet = ranked.triplets.emplace_back(best->triplet);
    triplet.new_reach = std::max(fresh(best->nodes, reached), fresh(best->methods, made));
    // The one shows more faults, and the other is needed if that ends its trial.
    const bool is_other_form = std::ranges::any_of(ranked.triplets, [&](const Triplet& earlier) {
      return earlier.deferred.empty() && (is_front_of(api, earlier.isf, *labels.find(triplet.isf)) ||
                                          is_front_of(api, triplet.isf, *labels.find(earlier.isf)));
    });
    const bool wanted =
        is_other_form || !api.project.hints.entries.empty() || waiting.size() + rank <= 2 * kFewestTried - 1;
    const bool adds_little = gain(*best) < least ||
                             (triplet.new_reach + new_edges(*best)) * kShareOfACopy < std::ssize(best->edges);
    if (adds_little && rank >= kFewestTried && !wanted) {
      triplet.deferred = "earlier triplets reach nearly all the code that it can";
    } else if (rank >= scope.limit) {
      triplet.deferred = fmt::format("only the best {} triplets are tried", scope.limit);
    } else {
      if (api.project.hints.entries.empty()) leave_shared_calls(*best, new_edges(*best), triplet, deepest);
      for (const int node : best->nodes) reached[node] = true;
      for (const int node : best->own_nodes) entered[node] = true;
      for (const int node : best->methods) made[node] = true;
      run.insert(best->edges.begin(), best->edges.end());
      least = std::max<int>(least, run.size() / kLeastShare);
    }
    waiting.erase(best);
  }
  std::stable_partition(ranked.triplets.begin(), ranked.triplets.end(),
                        [](const Triplet& triplet) { return triplet.deferred.empty(); });
  return ranked;
}

}  // namespace lorimer::graph
