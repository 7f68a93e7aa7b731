#include "learn/protocol/makers.h"

#include <cmath>

#include "learn/contracts/lexicon.h"

namespace lorimer::protocol {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;

constexpr size_t kDeepestMaking = 3;

}  // namespace

bool constructs_from_values(const contracts::Api& api, const Contract& maker) {
  const std::optional<facts::Native>& native = api.function(maker.function).native;
  return native && native->way == facts::Way::kConstructor && maker.standing(Shape::kHandle).empty();
}

Strings makers_of(const contracts::Api& api, const contracts::Contracts& contracts, const std::string& kind) {
  std::vector<std::pair<double, std::string>> ranked;
  for (const auto& [name, contract] : contracts) {
    if (!contract.makes(kind) || !contract.excluded.empty() || contract.barren ||
        contracts::is_walk(api.function(name)))
      continue;
    const bool reads = contract.takes_data();
    if (contract.way_in && reads) continue;
    const bool owned = std::ranges::any_of(contract.standing(Shape::kProduct), &Hypothesis::is_owned);
    // However often clients ask an object for a reference to its part, that is not how they make one.
    const bool lends = api.function(name).native.value_or(facts::Native()).yield == facts::Yield::kReference;
    const size_t uses = lends ? 0 : api.usage.sites(name).size() + api.usage.calls(name).size() / 4;
    ranked.emplace_back(std::log1p(uses) + (owned ? 2 : 0) - (reads ? 2 : 0) +
                            (contracts::says(name, "creating") ? 1 : 0) -
                            0.3 * static_cast<double>(contract.parameters.size()),
                        name);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  Strings names;
  for (const auto& [score, name] : ranked) names.push_back(name);
  return names;
}

const Contract* maker_for(const Setting& setting, const Protocol& protocol, const Strings& making,
                          const Need& need) {
  const std::string& kind = need.kind;
  Strings wanted = need.purposes;
  const size_t depth = making.size() + wanted.size();
  wanted.push_back(kind);
  const auto chosen = protocol.makers.find(kind);
  Strings names = chosen == protocol.makers.end() ? Strings() : Strings{chosen->second[0]};
  append(names, makers_of(setting.api, setting.contracts, kind));
  const Contract* best = nullptr;
  int best_rank = -1;
  for (const std::string& name : names) {
    const Contract& maker = setting.contracts.at(name);
    const auto products = maker.standing(Shape::kProduct);
    if (name == protocol.isf || contains(making, name) || !maker.excluded.empty() || maker.barren ||
        !maker.makes(kind) || (need.shuns_fields && contracts::is_accessor(name)) ||
        (need.owned && std::ranges::none_of(products, &Hypothesis::is_owned)))
      continue;
    bool viable = true;
    bool derives = false;
    for (const Hypothesis* needed : maker.standing(Shape::kHandle)) {
      const bool at_hand = setting.find(needed->kind) != nullptr;
      derives |= at_hand;
      const auto claim =
          std::ranges::find(maker.parameters, needed, [](const contracts::Claim& one) { return &*one; });
      const auto is_optional = [](const facts::Parameter& one) {
        return one.is(facts::Use::kTested) || one.is(facts::Use::kStored);
      };
      const bool may_be_null =
          !maker.settled && wanted.size() == 1 && claim->hypotheses.back().is_null() &&
          needed->kind != kind &&
          is_optional(setting.api.function(name).parameters[claim - maker.parameters.begin()]) &&
          !contracts::is_accessor(name);
      viable &= !needed->is_consumed() &&
                (at_hand || may_be_null ||
                 (depth < kDeepestMaking && !contains(wanted, needed->kind) &&
                  maker_for(setting, protocol, making, {needed->kind, false, need.shuns_fields, wanted}) !=
                      nullptr));
    }
    // What comes from an object at hand holds something of the document.
    const int rank = !viable                                                        ? -1
                     : chosen != protocol.makers.end() && name == chosen->second[0] ? 6
                     : constructs_from_values(setting.api, maker) && !maker.takes_data()
                         ? 3
                         : (maker.settled ? 2 : 0) + (derives ? 2 : 0);
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(&maker, rank);
  }
  return best;
}

}  // namespace lorimer::protocol
