#include "learn/flow/ranking.h"

#include <cmath>
#include <queue>

#include "learn/flow/names.h"
#include "learn/flow/parameters.h"

namespace lorimer::flow {
namespace {

// So many are tried even if they reach nothing new, in case the first ones fail their trials.
constexpr size_t kFewestTried = 4;

// A way in that is the first to name this much code is tried, though other calls might lead there too.
constexpr int kBranchesOfItsOwn = 20;
constexpr size_t kMostEncoders = 3;

struct Candidate {
  Triplet triplet;
  CallGraph::Nodes nodes;
  /// Those that the way in names itself. The others may need a state that only another way in brings about.
  CallGraph::Nodes own_nodes;
  /// Between ways in to the same code, bytes with a length beat text and files, and a function its wrappers.
  double preference = 1;
  /// Its way in does work of its own, though it may be too little to show as branches.
  bool original = false;
};

bool is_wrapper(const Api& api, const Label& outer, const Label& inner) {
  return contains(api.facts.code.at(outer.name).calls, inner.name) && inner.reach * 10 >= outer.reach * 9;
}

bool wraps_another(const Api& api, const Labels& labels, const Label& isf) {
  return std::ranges::any_of(api.facts.code.at(isf.name).calls, [&](const std::string& callee) {
    const Label* inner = labels.find(callee);
    return inner != nullptr && inner->is(Role::kIsf) && inner->rejected.empty() &&
           is_wrapper(api, isf, *inner);
  });
}

bool is_filing(const Label& isf) {
  return mentions(isf.action(), "write put add append set compare contains") &&
         !mentions(isf.action(), kParsing) && !has_word(isf.name, "input src");
}

/// Whether it only files data in an object that a parser makes, and so has no input format of its own.
bool edits_parsed(const Walker& walker, const Label& isf) {
  return is_filing(isf) && isf.subject() != nullptr &&
         std::ranges::any_of(walker.ways_in(), [&](const Label* parser) {
           return parser->kind == isf.kind && parser->inputs().empty() && !parser->products().empty() &&
                  parser->products()[0]->object == isf.subject()->object;
         });
}

double preference_for(const Api& api, const Label& isf, bool wraps) {
  const Slot* way_in = isf.way_in();
  const bool in_memory = way_in == nullptr || way_in->part == Part::kBytes || way_in->part == Part::kText;
  const bool says_so = isf.stream || !in_memory || mentions(isf.name, kParsing) ||
                       mentions(isf.name, "open input src buffer process main");
  const double by_use = 1 + 0.02 * std::log1p(api.examples.popularity(isf.name));
  const bool needs_more = isf.inputs().size() + (isf.result.makes_object() ? 1 : 0) > 1;
  return (needs_more ? 0.8 : 1) * (in_memory ? 1 : 0.9) * (isf.first(Part::kText) != nullptr ? 0.9 : 1) *
         (wraps ? 0.95 : 1) * (is_filing(isf) ? 0.5 : 1) * (says_so ? 1 : 0.5) *
         (has_word(isf.name, "16") ? 0.8 : 1) * by_use;
}

std::vector<Candidate> candidates_in(const Api& api, const Labels& labels, const Graph& graph,
                                     const Scope& scope) {
  const Walker walker(api, labels, graph);
  std::vector<Candidate> candidates;
  std::set<std::string> ids;
  for (const Label* isf : walker.ways_in()) {
    if (api.facts.find(isf->name) == nullptr)
      throw Error("{} is labelled, but is not a public function", isf->name);
    if (!scope.entries.empty() && !contains(scope.entries, isf->name)) continue;
    const bool wraps = wraps_another(api, labels, *isf);
    Candidate candidate = {walker.triplet_of(*isf),
                           {},
                           api.graph.reach({isf->name}, CallGraph::Through::kNames),
                           preference_for(api, *isf, wraps),
                           !wraps && isf->reach >= kReachOfAParser && api.examples.popularity(isf->name) > 0};
    if (candidate.triplet.deferred.empty() && scope.function.empty() && scope.entries.empty() &&
        edits_parsed(walker, *isf))
      candidate.triplet.deferred = "it only files data in what another way in parses";
    // An inverse sees only well-formed data, so its code still waits for a harness of its own.
    Triplet forward = candidate.triplet;
    forward.inverse.clear();
    candidate.nodes = api.graph.reach(forward.functions());
    if (!scope.function.empty() && !api.graph.includes(candidate.nodes, scope.function)) continue;
    candidate.triplet.reach = api.graph.branches(candidate.nodes);
    while (!ids.insert(candidate.triplet.id).second) candidate.triplet.id += '_';
    candidates.push_back(std::move(candidate));
  }
  return candidates;
}

void find_encoders(const Labels& labels, std::vector<Triplet>& triplets) {
  for (Triplet& decoder : triplets) {
    std::vector<const Triplet*> encoders;
    for (const Triplet& encoder : triplets) {
      if (encoder.deferred.empty() && !encoder.inverse.empty() && decoder.inverse.empty() &&
          undoes(*labels.find(encoder.isf), *labels.find(decoder.isf)))
        encoders.push_back(&encoder);
    }
    std::ranges::stable_sort(encoders, std::greater(),
                             [&](const Triplet* encoder) { return contains(encoder->inverse, decoder.isf); });
    encoders.resize(std::min(encoders.size(), kMostEncoders));
    for (const Triplet* encoder : encoders) decoder.encoders.push_back(encoder->id);
  }
}

/// A way in that wraps an earlier one, or is wrapped by it, only stands by in case that one fails. It must
/// not use up the budget before the others are tried.
void put_spares_last(const Api& api, const Labels& labels, std::vector<Triplet>& triplets) {
  std::vector<const Label*> earlier;
  std::set<std::string> first_choices;
  for (const Triplet& triplet : triplets) {
    const Label* isf = labels.find(triplet.isf);
    const auto is_twin = [&](const Label* other) {
      return is_wrapper(api, *isf, *other) || is_wrapper(api, *other, *isf);
    };
    if (!triplet.deferred.empty() || (triplet.new_reach == 0 && std::ranges::any_of(earlier, is_twin)))
      continue;
    earlier.push_back(isf);
    first_choices.insert(triplet.id);
  }
  std::stable_partition(triplets.begin(), triplets.end(),
                        [&](const Triplet& triplet) { return first_choices.contains(triplet.id); });
}

[[noreturn]] void explain_none(const Api& api, const Labels& labels, const Scope& scope) {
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

Triplets rank_triplets(const Api& api, const Labels& labels, const Graph& graph, const Scope& scope) {
  std::vector<Candidate> candidates = candidates_in(api, labels, graph, scope);
  if (candidates.empty() && !scope.function.empty()) explain_none(api, labels, scope);

  std::vector<bool> reached(api.graph.size());
  std::vector<bool> entered(api.graph.size());
  const auto fresh = [&](const CallGraph::Nodes& nodes, const std::vector<bool>& old) {
    int branches = 0;
    for (const int node : nodes) branches += old[node] ? 0 : api.graph.code(node).branches;
    return branches;
  };
  const auto merit = [&](size_t index) {
    Candidate& candidate = candidates[index];
    Triplet& triplet = candidate.triplet;
    triplet.new_reach = fresh(candidate.nodes, reached);
    return std::tuple(triplet.deferred.empty(),
                      (triplet.new_reach + fresh(candidate.own_nodes, entered)) * candidate.preference,
                      triplet.reach * candidate.preference, candidates.size() - index);
  };
  // A merit only falls as more is reached, so only the one on top needs to be worked out again.
  std::priority_queue<decltype(merit(0))> waiting;
  for (size_t index = 0; index < candidates.size(); ++index) waiting.push(merit(index));

  Triplets ranked;
  while (!waiting.empty()) {
    const size_t index = candidates.size() - std::get<3>(waiting.top());
    waiting.pop();
    if (const auto current = merit(index); !waiting.empty() && current < waiting.top()) {
      waiting.push(current);
      continue;
    }
    const size_t rank = ranked.triplets.size();
    Triplet& triplet = ranked.triplets.emplace_back(candidates[index].triplet);
    if (!triplet.deferred.empty()) continue;
    const bool original =
        candidates[index].original || fresh(candidates[index].own_nodes, entered) >= kBranchesOfItsOwn;
    if (triplet.new_reach == 0 && rank >= kFewestTried && !original) {
      triplet.deferred = "earlier triplets reach all the code that it can";
    } else if (rank >= scope.limit) {
      triplet.deferred = fmt::format("only the best {} triplets are tried", scope.limit);
    } else {
      for (const int node : candidates[index].nodes) reached[node] = true;
      for (const int node : candidates[index].own_nodes) entered[node] = true;
    }
  }
  find_encoders(labels, ranked.triplets);
  put_spares_last(api, labels, ranked.triplets);
  return ranked;
}

}  // namespace lorimer::flow
