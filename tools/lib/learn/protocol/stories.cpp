#include "learn/protocol/stories.h"

#include <span>

#include "learn/contracts/lexicon.h"
#include "learn/contracts/proposal.h"

namespace lorimer::protocol {
namespace {

using contracts::Contract;
using contracts::Episode;
using contracts::Shape;
using contracts::Story;

constexpr size_t kMostSteps = 12;
constexpr size_t kMostSlicesOfAStory = 6;
/// A source tells the calls of all its branches as one story.
constexpr int kWeightOfARecording = 2;

class Slicer {
 public:
  Slicer(const contracts::Api& api, const contracts::Contracts& contracts, std::string isf)
      : api_(api),
        contracts_(contracts),
        isf_(std::move(isf)),
        releasers_(contracts::releasers_in(api, contracts)) {}

  /// The calls around `story[middle]` that share objects with it.
  Protocol around(const Story& story, size_t middle) const {
    Protocol protocol = {.isf = isf_};
    std::set<int> related;
    for (const int object : story[middle].objects()) related.insert(object);
    const std::set<int> own = related;
    Story after;
    // The other objects that come into it, each with the call in which it does.
    std::map<int, size_t> joined;
    for (size_t i = middle + 1; i < story.size() && !own.empty(); ++i) {
      const std::vector<int> objects = story[i].objects();
      if (!shares(story[i], related)) continue;
      if (story[i].function == isf_ && story[i].site == story[middle].site && after.empty()) continue;
      if (story[i].function == isf_ || (releasers_.contains(story[i].function) && objects.size() == 1 &&
                                        own.contains(objects[0]) && !after.empty()))
        break;
      for (const int object : objects) {
        if (related.insert(object).second && i > middle) joined[object] = i;
      }
      if (matters(story[i])) after.push_back(story[i]);
    }
    Story before;
    // What the preparations are given besides, such as the description of an entry that is to be written.
    std::set<int> besides;
    for (size_t i = middle; i-- > 0 && !related.empty();) {
      const Episode& use = story[i];
      if (!shares(use, related) || use.function == isf_ || !contracts_.contains(use.function) ||
          releasers_.contains(use.function))
        continue;
      const std::vector<const contracts::Hypothesis*> products =
          contracts_.at(use.function).standing(Shape::kProduct);
      if (products.empty() && matters(use) && shares(use, own)) {
        before.insert(before.begin(), use);
        for (const int object : use.objects()) {
          if (related.insert(object).second) besides.insert(object);
        }
      } else if (products.empty() && acts(use) && use.objects().size() == 1 && shares(use, besides)) {
        before.insert(before.begin(), use);
      }
      if (products.empty() || use.objects().empty() || protocol.makers.contains(products[0]->kind)) continue;
      if (const Contract& maker = contracts_.at(use.function); maker.way_in && maker.takes_data()) continue;
      if (lends_other_part(use, own)) continue;
      protocol.makers[products[0]->kind] = {use.function};
      const int made = use.result != 0 ? use.result : use.objects()[0];
      for (const int object : use.objects()) related.insert(object);
      related.erase(made);
    }
    for (size_t i = middle; i-- > 0;) {
      if (sets_library_up(story[i])) before.insert(before.begin(), story[i]);
    }
    for (const auto& [object, end] : joined) append(before, setting_up(story, object, end, protocol));
    Strings seen = {isf_};
    protocol.preparation = folded(before, seen);
    for (Step& step : protocol.preparation) step = {step.function};
    if (Steps ending = folded(after, seen); !ending.empty()) protocol.endings = {ending};
    return protocol;
  }

 private:
  static bool shares(const Episode& use, const std::set<int>& objects) {
    return std::ranges::any_of(use.objects(), [&](int object) { return objects.contains(object); });
  }

  /// A client that asks for a reference to set an option has not made the object that the way in gets.
  bool lends_other_part(const Episode& use, const std::set<int>& own) const {
    const std::optional<facts::Native>& native = api_.function(use.function).native;
    return native && native->yield == facts::Yield::kReference && !native->only_leads_on() &&
           !own.contains(use.result);
  }

  /// The calls on that object alone, such as those that give a writer its sink. Also notes its maker.
  Story setting_up(const Story& story, int object, size_t end, Protocol& protocol) const {
    Story calls;
    for (size_t i = 0; i < end; ++i) {
      if (story[i].objects() != std::vector{object} || !contracts_.contains(story[i].function)) continue;
      const auto products = contracts_.at(story[i].function).standing(Shape::kProduct);
      if (!acts(story[i])) continue;
      if (products.empty()) {
        calls.push_back(story[i]);
      } else if (matters(story[i])) {
        protocol.makers.try_emplace(products[0]->kind, Strings{story[i].function});
      }
    }
    return calls;
  }

  /// A call with no arguments that hands nothing out can only be made for what it does to the whole library.
  bool sets_library_up(const Episode& use) const {
    if (!contracts_.contains(use.function) || !contracts_.at(use.function).excluded.empty()) return false;
    const facts::Function& function = api_.function(use.function);
    const facts::Shape result = api_.shape(function.result);
    return function.parameters.empty() && !contracts::says(function.name, "releasing") &&
           (result.is(facts::Shape::kVoid) || (result.is_number() && api_.reach(function.name) > 0));
  }

  /// On the main object, other data would take the place of the document.
  bool matters(const Episode& use) const { return acts(use) && !contracts_.at(use.function).takes_data(); }

  bool acts(const Episode& use) const {
    if (!contracts_.contains(use.function)) return false;
    const Contract& contract = contracts_.at(use.function);
    return contract.excluded.empty() && !contract.way_in && !releasers_.contains(use.function) &&
           api_.kind_of(api_.function(use.function).result) != contracts::kJumpBuffer &&
           (!contracts::only_reads(api_, api_.function(use.function)) ||
            !contract.standing(Shape::kProduct).empty() || !contract.standing(Shape::kOutput).empty());
  }

  /// A site that recurs is a loop, whose body lies between its first two turns.
  static Steps folded(std::span<const Episode> uses, Strings& seen) {
    Steps steps;
    for (auto use = uses.begin(); use != uses.end() && steps.size() < kMostSteps; ++use) {
      if (contains(seen, use->function)) continue;
      seen.push_back(use->function);
      const auto again = std::find_if(use + 1, uses.end(), [&](const Episode& other) {
        return other.site == use->site && other.function == use->function;
      });
      steps.push_back({use->function, again != uses.end(),
                       again == uses.end() ? Steps() : folded({use + 1, again}, seen)});
    }
    return steps;
  }

  const contracts::Api& api_;
  const contracts::Contracts& contracts_;
  const std::string isf_;
  const std::set<std::string> releasers_;
};

/// What one client makes before it has any document, the others need not make after it. As a step, it would
/// be lost when an error leaves by longjmp.
void make_beforehand(const contracts::Contracts& contracts, const std::set<std::string>& early,
                     Protocol& protocol) {
  for (const std::string& maker : early) {
    const std::string& kind = contracts.at(maker).standing(Shape::kProduct)[0]->kind;
    for (Steps& ending : protocol.endings) {
      if (std::erase_if(ending, [&](const Step& step) { return step.function == maker && !step.repeats; }) >
          0)
        protocol.makers.try_emplace(kind, Strings{maker});
    }
  }
  std::erase_if(protocol.endings, [](const Steps& ending) { return ending.empty(); });
}

}  // namespace

std::vector<Protocol> clients_protocols(const contracts::Api& api, const contracts::Contracts& contracts,
                                        const std::string& isf) {
  const Slicer slicer(api, contracts, isf);
  // A macro and its target are one call.
  const std::string target = api.function(isf).target;
  std::vector<std::pair<int, Protocol>> sliced;
  std::set<std::string> early;
  for (const Story& story : api.usage.stories()) {
    size_t slices = 0;
    for (size_t i = 0; i < story.size() && slices < kMostSlicesOfAStory; ++i) {
      const std::string& name = story[i].function;
      if (name != isf && name != target && api.function(name).target != isf) continue;
      sliced.emplace_back(api.usage.is_recorded(story) ? kWeightOfARecording : 1, slicer.around(story, i));
      if (++slices > 1) continue;
      for (const auto& [kind, makers] : sliced.back().second.makers) early.insert(makers[0]);
    }
  }
  std::vector<std::pair<int, Protocol>> counted;
  for (auto& [weight, protocol] : sliced) {
    make_beforehand(contracts, early, protocol);
    const auto known = std::ranges::find_if(counted, [&protocol = protocol](const auto& entry) {
      return entry.second.path() == protocol.path() && entry.second.makers == protocol.makers;
    });
    (known == counted.end() ? counted.emplace_back(0, protocol) : *known).first += weight;
  }
  std::ranges::stable_sort(counted, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<Protocol> protocols;
  protocols.reserve(counted.size());
  for (auto& [count, protocol] : counted) protocols.push_back(std::move(protocol));
  return protocols;
}

}  // namespace lorimer::protocol
