#include "ship/rescue/aims.h"

#include "ship/pipeline/emission.h"
#include "ship/report/main_entries.h"

namespace lorimer::rescue {
namespace {

constexpr size_t kMostFunctions = 12;
/// Of the code that public functions reach.
constexpr double kMuchCode = 0.25;

using Nodes = contracts::CallGraph::Nodes;

/// The emitted come first in the work, the best at the front.
std::string nearest_to(const report::Work& work, const Strings& functions) {
  std::string best;
  for (const report::TripletWork& one : work.triplets) {
    if (one.fate != report::Fate::kEmitted) break;
    if (best.empty()) best = one.triplet.id;
    if (std::ranges::any_of(one.description.calls,
                            [&](const harness::Call& call) { return contains(functions, call.function); }))
      return one.triplet.id;
  }
  return best;
}

Nodes unentered(const report::Work& work, const contracts::CallGraph& graph, const Strings& functions) {
  Nodes nodes = graph.reach(functions);
  std::erase_if(nodes, [&](int node) {
    return work.coverage.functions.reached.contains(report::coverage_key(graph.key(node)));
  });
  return nodes;
}

Strings public_names(const report::Work& work) {
  Strings names;
  for (const facts::Function& function : work.facts.functions) names.push_back(function.name);
  return names;
}

}  // namespace

report::Work present_work(const project::Layout& layout) {
  return report::load_work(layout, pipeline::choose(layout));
}

Aim aim_at_more_code(const report::Work& work, const contracts::CallGraph& graph) {
  std::map<std::string, Nodes> missing;
  for (const std::string& name : public_names(work)) missing[name] = unentered(work, graph, {name});
  Aim aim;
  while (aim.functions.size() < kMostFunctions && !missing.empty()) {
    const auto [name, nodes] =
        *std::ranges::max_element(missing, {}, [&](const auto& one) { return graph.branches(one.second); });
    if (graph.branches(nodes) == 0) break;
    aim.functions.push_back(name);
    const std::set<int> taken(nodes.begin(), nodes.end());
    for (auto& other : missing) std::erase_if(other.second, [&](int node) { return taken.contains(node); });
  }
  aim.nearest = nearest_to(work, {});
  return aim;
}

std::vector<Aim> aims_of(const report::Work& work, const contracts::CallGraph& graph) {
  const std::vector<report::MainEntry> mains = report::main_entries(work, graph);
  std::vector<Aim> aims;
  for (const report::Entry& entry : report::judge_outcome(work).entries) {
    if (entry.driven) continue;
    Strings family = std::ranges::find(mains, entry.function, &report::MainEntry::function)->family;
    family.resize(std::min(family.size(), kMostFunctions));
    aims.push_back({entry.function, entry.obstacle, entry.tried, family, nearest_to(work, family)});
  }
  const Strings all = public_names(work);
  if (graph.branches(unentered(work, graph, all)) > kMuchCode * graph.branches(graph.reach(all)))
    aims.push_back(aim_at_more_code(work, graph));
  return aims;
}

}  // namespace lorimer::rescue
