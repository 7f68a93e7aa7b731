#include "ship/report/outcome.h"

#include "base/json.h"
#include "learn/probe/blame.h"
#include "prove/trial/trial.h"
#include "ship/report/obstacles.h"

namespace lorimer::report {
namespace {

/// The share of its own branch outcomes that drives an entry. Refusing documents reaches less. Where no seed
/// was accepted, only the depth shows that the trial found valid documents by itself.
constexpr double kFairShare = 0.15;
constexpr double kFairShareWithoutSeeds = 0.25;
/// A short trial reaches only so much, however large the code.
constexpr int kPlenty = 1000;
/// The share of the entries' weight that makes a main job. Less will do for code that tells documents
/// apart, since that is a reader and what remains may well be the writer.
constexpr double kMainJob = 0.5;
constexpr double kMainJobOfReaders = 0.2;
/// With so much waiting behind the harnesses for a document that leads there, they have stopped short.
constexpr double kMostStranded = 0.15;
constexpr int kRefusalsOfAReader = 2;
/// Of what a harness reaches in an entry's code, one branch in so many must need more than its
/// plainest inputs.
constexpr int kOneInBeyondBaseline = 8;

struct Standing {
  Entry entry;
  bool on_valid_documents = false;
  bool tells_documents_apart = false;
  bool writes = false;
  /// A harness for it was tried and rejected, so it takes documents and is no mere writer of objects.
  bool lost = false;
  /// The ids of the harnesses that run it on data of their own. They do not count.
  Strings reciters;
};

/// The code that only the encoders reach, which are known by the triplets that read what they wrote.
std::set<int> writers_code(const Work& work, const contracts::CallGraph& graph) {
  Strings encoder_ids;
  Strings encoders;
  Strings decoders;
  for (const TripletWork& one : work.triplets) {
    append(encoder_ids, one.triplet.encoders);
    append(decoders, one.triplet.inverse);
    if (!one.triplet.encoders.empty()) decoders.push_back(one.triplet.isf);
  }
  for (const TripletWork& one : work.triplets) {
    if (contains(encoder_ids, one.triplet.id) || !one.triplet.inverse.empty())
      encoders.push_back(one.triplet.isf);
  }
  const contracts::CallGraph::Nodes written = graph.reach(encoders);
  std::set<int> code(written.begin(), written.end());
  for (const int node : graph.reach(decoders)) code.erase(node);
  return code;
}

/// Whether the harness reaches these branches, but nearly all whatever the document is.
bool recites(const Work& work, const TripletWork& one, const Strings& branches) {
  const Path file = trial::baseline_in(work.layout.harness(one.triplet.id));
  if (one.fate != Fate::kEmitted || !fs::exists(file)) return false;
  const std::set<std::string> baseline = load<coverage::Coverage>(file).branches.reached;
  int reached = 0;
  int beyond = 0;
  for (const std::string& branch : branches) {
    if (!one.coverage.branches.reached.contains(branch)) continue;
    ++reached;
    beyond += baseline.contains(branch) ? 0 : 1;
  }
  return beyond * kOneInBeyondBaseline < reached;
}

Standing weigh(const Work& work, const contracts::CallGraph& graph, const MainEntry& main) {
  Strings branches;
  for (const int node : main.own) {
    const auto function = work.inventory.find(coverage_key(graph.key(node)));
    if (function == work.inventory.end()) continue;
    branches.insert(branches.end(), function->second.branches.begin(), function->second.branches.end());
  }
  const auto reached_in = [&](const coverage::Coverage& coverage) {
    return static_cast<int>(std::ranges::count_if(
        branches, [&](const std::string& branch) { return coverage.branches.reached.contains(branch); }));
  };
  Standing standing = {{.function = main.function,
                        .weight = main.weight,
                        .branches = static_cast<int>(branches.size()),
                        .reached = reached_in(work.coverage)}};
  Entry& entry = standing.entry;
  coverage::Coverage by_input;
  for (const TripletWork& one : work.triplets) {
    if (recites(work, one, branches)) {
      standing.reciters.push_back(one.triplet.id);
    } else {
      by_input.add(one.coverage);
    }
  }
  if (!standing.reciters.empty()) entry.reached = reached_in(by_input);
  if (entry.reached == 0) return standing;
  for (const TripletWork& one : work.triplets) {
    if (one.fate != Fate::kEmitted || one.accepted_seeds == 0 ||
        contains(standing.reciters, one.triplet.id) || 3 * reached_in(one.coverage) < entry.reached)
      continue;
    standing.on_valid_documents = true;
    standing.tells_documents_apart |= one.refused_seeds >= kRefusalsOfAReader;
  }
  entry.driven =
      entry.reached >= kPlenty ||
      entry.reached >= entry.branches * (standing.on_valid_documents ? kFairShare : kFairShareWithoutSeeds);
  return standing;
}

bool does_main_job(const std::vector<Standing>& standings) {
  const bool only_writers = std::ranges::all_of(standings, &Standing::writes);
  int all = 0;
  int driven = 0;
  int readers = 0;
  int heaviest_lost = 0;
  int stranded = 0;
  for (const auto& [entry, valid, tells_apart, writes, lost, reciters] : standings) {
    if (writes && !only_writers) continue;
    all += entry.weight;
    driven += entry.driven ? entry.weight : 0;
    readers += entry.driven && tells_apart ? entry.weight : 0;
    if (lost && !entry.driven) heaviest_lost = std::max(heaviest_lost, entry.weight);
    stranded += entry.obstacle.ends_with(probe::kUnreached) ? entry.weight : 0;
  }
  if (stranded > kMostStranded * all) return false;
  return driven >= kMainJob * all || (readers >= kMainJobOfReaders * all && readers > heaviest_lost);
}

}  // namespace

Judgement judge_outcome(const Work& work) {
  const contracts::CallGraph graph(work.facts);
  const std::set<int> written = writers_code(work, graph);
  std::vector<Standing> standings;
  for (const MainEntry& main : main_entries(work, graph)) {
    Standing& standing = standings.emplace_back(weigh(work, graph, main));
    contracts::CallGraph::Nodes writing = main.own;
    std::erase_if(writing, [&](int node) { return !written.contains(node); });
    standing.writes = 2 * graph.branches(writing) > graph.branches(main.own);
    standing.lost = std::ranges::any_of(work.triplets, [&](const TripletWork& one) {
      return one.fate == Fate::kRejected && one.result.author == harness::Author::kRules &&
             contains(main.family, one.triplet.isf);
    });
    if (standing.entry.driven) continue;
    explain(work, graph, main, standing.on_valid_documents, standing.entry);
    if (standing.entry.reached == 0 && !standing.reciters.empty()) {
      standing.entry.obstacle = fmt::format(
          "{} runs it, but the input changes next to nothing there, as if the document were a constant",
          standing.reciters.front());
      standing.entry.hint.clear();
    }
  }

  Judgement judgement;
  if (std::ranges::count(work.triplets, Fate::kEmitted, &TripletWork::fate) > 0)
    judgement.outcome = does_main_job(standings) ? Depth::kDeep : Depth::kShallow;
  std::ranges::stable_sort(standings, {}, &Standing::writes);
  for (const Standing& standing : standings) judgement.entries.push_back(standing.entry);
  return judgement;
}

}  // namespace lorimer::report
