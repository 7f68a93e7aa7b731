#include "learn/probe/start_up.h"

namespace lorimer::probe {
namespace {

using contracts::Shape;
using contracts::Story;
using contracts::Tally;

bool acts_on_whole_library(const Bench& bench, const std::string& function) {
  const auto known = bench.contracts.find(function);
  if (known == bench.contracts.end()) return false;
  const contracts::Contract& contract = known->second;
  return contract.excluded.empty() && !contract.way_in && contract.standing(Shape::kHandle).empty() &&
         contract.standing(Shape::kProduct).empty() && contract.standing(Shape::kInput).empty();
}

/// Empty for an empty tally.
std::string commonest(const Tally& tally) {
  const auto best = std::ranges::max_element(tally, {}, &Tally::value_type::second);
  return best == tally.end() ? "" : best->first;
}

}  // namespace

protocol::Steps start_ups(const Bench& bench) {
  const contracts::Usage& usage = bench.api.usage;
  Tally firsts;
  int programs = 0;
  for (const Story& story : usage.stories()) {
    // A source's stories are mostly those of its inner functions, so they are heard only if nothing ran.
    if (story.size() < 2 || usage.is_recorded(story) != usage.is_recorded(usage.stories()[0])) continue;
    ++programs;
    if (acts_on_whole_library(bench, story[0].function)) ++firsts[story[0].function];
  }
  const std::string start = commonest(firsts);
  if (start.empty() || 2 * firsts.at(start) < programs) return {};
  Tally lasts;
  for (const Story& story : usage.stories()) {
    if (story.size() < 2 || story[0].function != start) continue;
    const std::string& last = story.back().function;
    if (last != start && acts_on_whole_library(bench, last) && bench.api.function(last).parameters.empty())
      ++lasts[last];
  }
  if (lasts.empty()) return {{start}};
  return {{.function = start, .undo = commonest(lasts)}, {start}};
}

protocol::Steps plain_start_ups(const Bench& bench) {
  protocol::Steps steps = start_ups(bench);
  std::erase_if(steps, [&](const protocol::Step& step) {
    const facts::Function& function = bench.api.function(step.function);
    return !step.undo.empty() || !function.parameters.empty() || bench.api.reach(step.function) == 0 ||
           bench.api.shape(function.result).pointers > 0;
  });
  return steps;
}

}  // namespace lorimer::probe
