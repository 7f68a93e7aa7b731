#include "learn/probe/moments.h"

#include "learn/contracts/natives.h"
#include "learn/probe/growth.h"
#include "learn/probe/hosts.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Shape;
using protocol::Moment;

constexpr int kReachOfALargeSetter = 400;

bool is_drawn_from(const Bench& bench, const std::string& kind, const Protocol& path) {
  return !path.endings.empty() && std::ranges::any_of(path.endings[0], [&](const protocol::Step& step) {
    return step.repeats && bench.contracts.at(step.function).takes(kind);
  });
}

}  // namespace

std::vector<Moment> moments_for(const Bench& bench, const std::string& function, const std::string& kind,
                                const Protocol& way_there) {
  const Contract& contract = bench.contracts.at(function);
  const bool looks = contracts::only_reads(bench.api, bench.api.function(function));
  const bool makes = !contract.standing(Shape::kProduct).empty();
  const int reach = bench.api.reach(function);
  if (kind.empty()) return {Moment::kConfigure};
  const bool plain = std::ranges::all_of(contract.parameters, [](const auto& claim) {
    return claim->shape == Shape::kHandle || claim->shape == Shape::kSlot;
  });
  // An exception would end the calls that follow it.
  const bool throws = bench.api.function(function).native.value_or(facts::Native()).throws;
  if (looks && plain && !makes && !throws && reach < kReachOfAGetter &&
      contract.standing(Shape::kHandle).size() < 3)
    return {Moment::kInspect, Moment::kUse};
  const bool is_lasting = contains(kinds_on_path(bench.contracts, way_there, true), kind);
  // Once a search is over, its arguments have no further use.
  if (!looks && !kinds_of_host(bench, way_there).empty() && is_lasting) return {Moment::kConfigure};
  std::vector<Moment> moments;
  if (!looks && !makes && way_there.options.empty()) {
    if (is_lasting && !contracts::overwrites(bench.api, way_there.isf, kind))
      moments.push_back(Moment::kConfigure);
    if (!way_there.endings.empty()) moments.push_back(Moment::kAdjust);
  }
  // A method that runs much code is no setting, since C++ keeps those small.
  const bool sets = reach < (bench.api.facts.cxx ? kReachOfAGetter : kReachOfALargeSetter) &&
                    contract.standing(Shape::kOutput).empty() &&
                    (contract.parameters.size() > 1 || !contract.success->value);
  if (!sets && reach >= kReachOfALargeSetter && !contract.standing(Shape::kOutput).empty()) moments.clear();
  moments.insert(
      sets && !contracts::overwrites(bench.api, way_there.isf, kind) ? moments.end() : moments.begin(),
      Moment::kUse);
  // What a loop has come to, such as the content of one member, is gone once it goes on.
  const bool yields = !contract.standing(Shape::kOutput).empty() || !contract.standing(Shape::kBytes).empty();
  if (yields && !looks && way_there.options.empty() && is_drawn_from(bench, kind, way_there))
    moments.insert(moments.begin(), Moment::kTurn);
  return moments;
}

}  // namespace lorimer::probe
