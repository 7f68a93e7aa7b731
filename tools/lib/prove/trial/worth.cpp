#include "prove/trial/worth.h"

#include <unordered_map>

#include "prove/trial/record.h"

namespace lorimer::trial {
namespace {

/// Names in the target's sites, sorted.
using Calls = std::vector<std::string_view>;

Calls calls_of(const Target& target, const Run& run) {
  std::set<std::string_view> calls;
  for (const uint32_t site : run.sites) {
    if (target.sites()[site].project) calls.insert(target.sites()[site].function);
  }
  return {calls.begin(), calls.end()};
}

struct Load {
  double runs = 0;
  double work = 0;

  void add(const Run& run) {
    ++runs;
    work += static_cast<double>(run.work);
  }
};

}  // namespace

std::map<std::string, Worth> weigh_calls(const Record& record) {
  Load all;
  std::map<std::string_view, Load> loads;
  std::unordered_map<uint32_t, Calls> needed_by_edge;
  for (const Observation& one : record.observations()) {
    const Calls calls = calls_of(record.probe().target(), one);
    for (const uint32_t edge : one.edges()) {
      const auto [needed, fresh] = needed_by_edge.try_emplace(edge, calls);
      if (fresh) continue;
      std::erase_if(needed->second,
                    [&](std::string_view call) { return !std::ranges::binary_search(calls, call); });
    }
    if (!one.accepted) continue;
    all.add(one);
    for (const std::string_view call : calls) loads[call].add(one);
  }

  std::map<std::string, Worth> worths;
  for (const auto& [call, load] : loads) {
    Worth& worth = worths[std::string(call)];
    worth.share = load.runs / all.runs;
    if (all.work > load.work)
      worth.cost = load.work / load.runs / ((all.work - load.work) / (all.runs - load.runs));
  }
  for (const auto& [edge, needed] : needed_by_edge) {
    for (const std::string_view call : needed) ++worths[std::string(call)].own_edges;
  }
  return worths;
}

}  // namespace lorimer::trial
