#include "write/refine/prospects.h"

#include "base/json.h"
#include "prove/harness/routines.h"
#include "prove/trial/trial.h"
#include "write/stages/draft.h"

namespace lorimer::refine {
namespace {

using stages::Change;

constexpr size_t kMostAtOnce = 24;
/// Fewer edges than this are an option's own code, and not code that it switches on.
constexpr int kEdgesBehindAGate = 25;
constexpr double kCostly = 4;

class Surveyor {
 public:
  Surveyor(const flow::Api& api, const project::HarnessLayout& folder)
      : api_(api),
        draft_(stages::load_draft(folder.stage(stages::kLastStage))),
        steering_(load<stages::Steering>(folder.steering())),
        verdict_(load<trial::Verdict>(folder.trial())) {
    const flow::CallGraph::Nodes reachable = api.graph.reach(draft_.triplet.functions());
    std::set<std::string> names;
    for (const int node : reachable) names.insert(coverage::bare_name(api.graph.key(node)));
    for (const coverage::Extent& extent :
         coverage::unreached(coverage::load_inventory(folder.inventory()),
                             load<coverage::Coverage>(folder.coverage()).functions.reached)) {
      if (!names.contains(coverage::bare_name(extent.function))) continue;
      prospects_.unreached.push_back(extent);
      waiting_[coverage::bare_name(extent.function)] = extent.branches + 1;
    }
  }

  Prospects run() {
    for (const std::string& function : draft_.triplet.prf) {
      // What no input led to would fare no better in the same trial.
      const bool dead = steering_.find(Change::kPrune, function) != nullptr;
      if (is_held_back(function))
        offer(Change::kBringIn, function, dead ? 0 : claim(function),
              "it leads to code that no call reaches");
    }
    for (const auto& [function, worth] : verdict_.calls) {
      const bool rare = worth.share < 0.5;
      if (is_option(function))
        offer(Change::kAlways, function, rare && worth.own_edges >= kEdgesBehindAGate ? worth.own_edges : 0,
              "much code runs only after it");
      if (contains(draft_.triplet.prf, function) && !contains(draft_.essential, function))
        offer(Change::kPrune, function, rare && worth.own_edges == 0 && worth.cost > kCostly ? 1 : 0,
              "it costs time, and reaches nothing new");
    }
    std::ranges::stable_sort(prospects_.changes, {},
                             [](const Prospect& one) { return std::pair(one.change.change, -one.promise); });
    return std::move(prospects_);
  }

 private:
  void offer(Change change, const std::string& function, int promise, const std::string& why) {
    prospects_.changes.push_back({{change, function, why}, promise});
  }

  /// In reserve, or dropped for no fault of its own.
  bool is_held_back(const std::string& function) const {
    if (steering_.find(Change::kBringIn, function) != nullptr) return false;
    const stages::Alternative* dropped = steering_.find(Change::kLeaveOut, function);
    if (dropped == nullptr) dropped = steering_.find(Change::kPrune, function);
    return dropped == nullptr ? contains(draft_.triplet.reserve, function) : dropped->on_suspicion;
  }

  bool is_option(const std::string& function) const {
    return std::ranges::any_of(draft_.plan->routines, [&](const plan::Routine& routine) {
      return routine.name.starts_with(harness::kOptionsPrefix) &&
             contains(plan::names_in(routine.body), function);
    });
  }

  /// The unreached branches that a function leads to, and none before it.
  int claim(const std::string& function) {
    int branches = 0;
    for (const int node : api_.graph.reach({function}, flow::CallGraph::Through::kNames))
      branches += std::exchange(waiting_[coverage::bare_name(api_.graph.key(node))], 0);
    return branches;
  }

  const flow::Api& api_;
  const stages::Draft draft_;
  const stages::Steering steering_;
  const trial::Verdict verdict_;
  std::map<std::string, int> waiting_;
  Prospects prospects_;
};

}  // namespace

Prospects survey(const flow::Api& api, const project::HarnessLayout& folder) {
  return Surveyor(api, folder).run();
}

std::vector<stages::Alternative> most_promising(const Prospects& prospects) {
  std::vector<stages::Alternative> chosen;
  for (const auto& [change, promise] : prospects.changes) {
    if (promise > 0 && chosen.size() < kMostAtOnce && (chosen.empty() || chosen[0].change == change.change))
      chosen.push_back(change);
  }
  return chosen;
}

}  // namespace lorimer::refine
