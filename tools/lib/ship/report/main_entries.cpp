#include "ship/report/main_entries.h"

#include "ship/report/work.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::report {
namespace {

using Nodes = contracts::CallGraph::Nodes;

constexpr size_t kMostEntries = 8;
/// Shares of all the code that public functions reach.
constexpr double kLeastGain = 0.05;
constexpr double kLeastGainForATool = 0.01;
/// Functions that reach this share of some code are ways to it; with less than the second, its helpers.
constexpr double kSibling = 2.0 / 3;
constexpr double kHelper = 0.25;

struct Candidate {
  std::string function;
  Nodes reach;
  bool fed_by_tool = false;
  /// Among siblings the highest gives the entry its name.
  int standing = 0;
};

std::set<std::string> fed_by_tools(const traces::Traces& traces) {
  std::set<std::string> functions;
  for (const traces::Trace& trace : traces.traces) {
    // A test hands bytes to every little function.
    if (prepare::names_client(trace.client)) continue;
    for (const traces::Call& call : trace.calls) {
      if (std::ranges::any_of(call.arguments, [](const traces::Value& one) { return !one.document.empty(); }))
        functions.insert(call.function);
    }
  }
  return functions;
}

class Cover {
 public:
  Cover(const Work& work, const contracts::CallGraph& graph) : graph_(graph), left_(graph.size(), true) {
    const std::set<std::string> fed = fed_by_tools(work.traces);
    Strings all;
    for (const facts::Function& function : work.facts.functions) {
      const graph::Label* label = work.labels.find(function.name);
      const bool by_tool = fed.contains(function.name) || fed.contains(function.target);
      const bool way_in = label != nullptr && contains(label->roles, graph::Role::kIsf);
      const bool callable = label != nullptr && label->rejected.empty();
      candidates_.push_back({function.name, graph.reach({function.name}), by_tool,
                             (by_tool ? 4 : 0) + (way_in ? 2 : 0) + (callable ? 1 : 0)});
      all.push_back(function.name);
    }
    total_ = graph.branches(graph.reach(all));
  }

  std::vector<MainEntry> entries() {
    while (chosen_.size() < kMostEntries && take_best()) {
    }
    for (const Candidate& candidate : candidates_) {
      if (candidate.fed_by_tool && gain(candidate) > kLeastGainForATool * total_) take(candidate);
    }
    for (size_t index = 0; index < entries_.size(); ++index) narrow(entries_[index], *chosen_[index]);
    return entries_;
  }

 private:
  int weight(const Nodes& nodes, const std::vector<bool>& among) const {
    int sum = 0;
    for (const int node : nodes) sum += among[node] ? graph_.code(node).branches : 0;
    return sum;
  }

  int gain(const Candidate& candidate) const { return weight(candidate.reach, left_); }

  bool take_best() {
    int most = 0;
    for (const Candidate& candidate : candidates_) most = std::max(most, gain(candidate));
    if (most == 0 || (!chosen_.empty() && most < kLeastGain * total_)) return false;
    take(*std::ranges::max_element(candidates_, {}, [&](const Candidate& candidate) {
      const int gained = gain(candidate);
      // Of two that gain the same, the one that reaches less besides is nearer to that code.
      return std::tuple(gained >= kSibling * most, candidate.standing, gained, -std::ssize(candidate.reach));
    }));
    return true;
  }

  void take(const Candidate& candidate) {
    MainEntry& entry = entries_.emplace_back(
        MainEntry{.function = candidate.function, .family = {candidate.function}, .weight = gain(candidate)});
    std::ranges::copy_if(candidate.reach, std::back_inserter(entry.own),
                         [&](int node) { return left_[node]; });
    for (const int node : entry.own) left_[node] = false;
    chosen_.push_back(&candidate);
  }

  /// Finds the family, and takes out of `own` what a harness on something else would enter as well.
  void narrow(MainEntry& entry, const Candidate& itself) const {
    std::vector<bool> gained(graph_.size());
    for (const int node : entry.own) gained[node] = true;
    std::vector<bool> alone = gained;
    for (const Candidate& other : candidates_) {
      if (&other == &itself) continue;
      const int common = weight(other.reach, gained);
      if (common >= kSibling * entry.weight) {
        entry.family.push_back(other.function);
      } else if (common < kHelper * entry.weight || contains(chosen_, &other)) {
        for (const int node : other.reach) alone[node] = false;
      }
    }
    // A function that only strings public ones together has nothing else to be judged by.
    if (weight(entry.own, alone) >= kHelper * entry.weight)
      std::erase_if(entry.own, [&](int node) { return !alone[node]; });
  }

  const contracts::CallGraph& graph_;
  std::vector<Candidate> candidates_;
  int total_ = 0;
  std::vector<bool> left_;
  std::vector<const Candidate*> chosen_;
  std::vector<MainEntry> entries_;
};

}  // namespace

std::vector<MainEntry> main_entries(const Work& work, const contracts::CallGraph& graph) {
  return Cover(work, graph).entries();
}

}  // namespace lorimer::report
