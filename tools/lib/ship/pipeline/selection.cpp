#include "ship/pipeline/selection.h"

#include <cmath>
#include <map>

namespace lorimer::pipeline {
namespace {

constexpr double kLeastOwnShare = 0.05;
constexpr double kFavourForShowingMore = 1.05;
/// A large part of the interface: ten public functions, and a fifth as many as the set runs.
constexpr size_t kLeastFunctions = 10;
constexpr size_t kBreadthDivisor = 5;
/// A harness that reaches under a quarter of the set's branches would spend its time on trivial calls.
constexpr size_t kDepthDivisor = 4;

/// What parts may lose of the branches: more for a harness so long that nobody would review it.
constexpr double kShareLostToParts = 0.03;
constexpr double kShareLostIfTooLong = 0.08;
constexpr size_t kLinesOfATooLongOne = 250;
/// What a part must add, unless it is the main one.
constexpr double kLeastGainOfAPart = 0.005;

/// A set of harnesses, and how many of them reach each branch.
class Cover {
 public:
  const std::vector<const Candidate*>& members() const { return members_; }
  size_t branches() const { return reachers_.size(); }

  void add(const Candidate& candidate) {
    members_.push_back(&candidate);
    for (const std::string& branch : candidate.branches) ++reachers_[branch];
  }

  void remove(const Candidate& member) {
    std::erase(members_, &member);
    for (const std::string& branch : member.branches) {
      if (--reachers_[branch] == 0) reachers_.erase(branch);
    }
  }

  /// The branches that the set has with this harness and lacks without it, be it a member or not.
  int worth(const Candidate& candidate) const {
    const int itself = contains(members_, &candidate) ? 1 : 0;
    return std::count_if(candidate.branches.begin(), candidate.branches.end(), [&](const auto& branch) {
      const auto found = reachers_.find(branch);
      return found == reachers_.end() || found->second == itself;
    });
  }

 private:
  std::vector<const Candidate*> members_;
  std::map<std::string_view, int> reachers_;
};

/// What a harness must add: enough of the whole, and enough not to be a near copy of another.
int price(const Candidate& candidate, int least_gain) {
  return std::max(least_gain,
                  static_cast<int>(kLeastOwnShare * static_cast<double>(candidate.branches.size())));
}

void fill(Cover& cover, const std::vector<Candidate>& candidates, int least_gain,
          const std::vector<const Candidate*>& divided = {}) {
  while (cover.members().size() < kMostHarnesses) {
    const Candidate* best = nullptr;
    std::pair<bool, double> best_claim = {false, -1};
    for (const Candidate& candidate : candidates) {
      if (contains(cover.members(), &candidate) || contains(divided, &candidate)) continue;
      const int worth = cover.worth(candidate);
      const std::pair claim = {candidate.is_kept(), worth * (candidate.exact ? kFavourForShowingMore : 1) *
                                                        (candidate.checks ? kFavourForShowingMore : 1)};
      if (!claim.first && worth < price(candidate, least_gain) && !cover.members().empty()) continue;
      if (claim > best_claim) std::tie(best, best_claim) = std::pair(&candidate, claim);
    }
    if (best == nullptr) return;
    cover.add(*best);
  }
}

const Candidate* needless_member(const Cover& cover, int least_gain) {
  if (cover.members().size() < 2) return nullptr;
  const auto found = std::find_if(cover.members().rbegin(), cover.members().rend(), [&](const auto* member) {
    return !member->is_kept() && cover.worth(*member) < price(*member, least_gain);
  });
  return found == cover.members().rend() ? nullptr : *found;
}

/// Thin public functions have few branches, but a fault in one is found only by a harness that calls it.
const Candidate* widener(const Cover& cover, const std::vector<Candidate>& candidates) {
  if (cover.members().size() >= kMostHarnesses) return nullptr;
  std::set<std::string> run;
  for (const Candidate* member : cover.members())
    run.insert(member->functions.begin(), member->functions.end());
  const auto added = [&](const Candidate& candidate) -> size_t {
    if (candidate.branches.size() < cover.branches() / kDepthDivisor) return 0;
    return std::ranges::count_if(candidate.functions, [&](const auto& name) { return !run.contains(name); });
  };
  const auto best = std::ranges::max_element(candidates, {}, added);
  const size_t least = std::max(kLeastFunctions, run.size() / kBreadthDivisor);
  return best != candidates.end() && added(*best) >= least ? &*best : nullptr;
}

bool is_main_part(const Candidate& part) {
  return part.id == part.whole + "_main";
}

/// Whether a part of another harness runs much the same public functions.
bool has_twin(const Cover& cover, const Candidate& part) {
  return std::ranges::any_of(cover.members(), [&](const Candidate* other) {
    const size_t both = std::ranges::count_if(
        part.functions, [&](const std::string& name) { return other->functions.contains(name); });
    return !other->whole.empty() && other->whole != part.whole &&
           4 * both > 3 * std::max(part.functions.size(), other->functions.size());
  });
}

/// Unchanged unless the main part is there, and the parts keep enough of what was `reached` without any.
Cover with_parts(const Cover& cover, const Candidate& whole, const std::vector<Candidate>& parts,
                 double reached) {
  const double least =
      reached * (1 - (whole.lines > kLinesOfATooLongOne ? kShareLostIfTooLong : kShareLostToParts));
  Cover divided = cover;
  divided.remove(whole);
  for (const Candidate& part : parts) {
    if (part.whole == whole.id) divided.add(part);
  }
  for (const Candidate& part : parts) {
    const bool is_needed = is_main_part(part) || part.is_kept() || part.checks ||
                           divided.worth(part) >= (has_twin(divided, part) ? kLeastGain : kLeastGainOfAPart) *
                                                      static_cast<double>(divided.branches());
    if (part.whole == whole.id && !is_needed) divided.remove(part);
  }
  const auto has = [&](const auto& test) {
    return std::ranges::any_of(divided.members(),
                               [&](const Candidate* one) { return one->whole == whole.id && test(*one); });
  };
  // Only what is chosen gets its long trial.
  const bool may_grow = has([](const Candidate& part) { return !part.endured && !part.edited; });
  const bool is_whole = has(is_main_part) && (may_grow || divided.branches() >= least) &&
                        (!whole.checks || has([](const Candidate& part) { return part.checks; }));
  return is_whole && !whole.edited && divided.members().size() <= kMostHarnesses ? divided : cover;
}

std::string why_part_omitted(const Candidate& part, const Cover& cover) {
  const bool has_sibling = std::ranges::count(cover.members(), part.whole, &Candidate::whole) > 0;
  return has_sibling ? "the other parts of " + part.whole + " reach nearly all of its branches"
                     : "the parts of " + part.whole + " do not take its place";
}

std::string why_omitted(const Candidate& candidate, int gain, int least_gain) {
  if (gain == 0) return "the emitted harnesses reach all of its branches";
  const std::string adds = fmt::format("it adds {} {}", gain, gain == 1 ? "branch" : "branches");
  if (gain >= price(candidate, least_gain))
    return fmt::format("{}, but at most {} harnesses are emitted", adds, kMostHarnesses);
  if (gain >= least_gain)
    return fmt::format("{}, under {:g}% of its own: nearly a copy of another", adds, 100 * kLeastOwnShare);
  return fmt::format("{}, under {:g}% of those reached: not worth a share of the CPU time", adds,
                     100 * kLeastGain);
}

}  // namespace

Selection select_harnesses(std::vector<Candidate> candidates) {
  std::vector<Omitted> unfit;
  for (const Candidate& candidate : candidates) {
    if (!candidate.unfit.empty()) unfit.push_back({candidate.id, candidate.unfit});
  }
  std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.unfit.empty(); });

  std::vector<Candidate> parts = candidates;
  std::erase_if(parts, [](const Candidate& candidate) { return candidate.whole.empty(); });
  std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.whole.empty(); });

  // Only the parts have had a long trial, so they count for their whole until it is chosen.
  const std::vector<Candidate> as_tried = candidates;
  for (const Candidate& part : parts) {
    const auto whole = std::ranges::find(candidates, part.whole, &Candidate::id);
    if (whole != candidates.end()) whole->branches.insert(part.branches.begin(), part.branches.end());
  }

  Cover all;
  for (const Candidate& candidate : candidates) all.add(candidate);
  const int least_gain = std::max(1, static_cast<int>(std::ceil(kLeastGain * all.branches())));

  // The branches reached less the members' prices never fall, and each removal raises that, so this ends.
  Cover cover;
  fill(cover, candidates, least_gain);
  while (const Candidate* const needless = needless_member(cover, least_gain)) {
    cover.remove(*needless);
    fill(cover, candidates, least_gain);
  }
  while (const Candidate* const wider = widener(cover, candidates)) cover.add(*wider);

  std::vector<const Candidate*> wholes = cover.members();
  Cover undivided;
  for (const Candidate* whole : wholes) undivided.add(as_tried[whole - candidates.data()]);
  const auto reached = static_cast<double>(undivided.branches());
  for (const Candidate* whole : wholes) cover = with_parts(cover, *whole, parts, reached);
  // What the parts have lost may make another harness worth its time.
  const size_t before = cover.members().size();
  fill(cover, candidates, least_gain, wholes);
  for (const Candidate* late : std::vector(cover.members().begin() + before, cover.members().end())) {
    wholes.push_back(late);
    cover = with_parts(cover, *late, parts, reached);
  }
  for (const Candidate& part : parts) {
    if (part.edited && !contains(cover.members(), &part)) cover.add(part);
  }

  Selection selection;
  for (const Candidate* member : cover.members())
    selection.chosen.push_back({member->id, cover.worth(*member)});
  for (const Candidate& candidate : candidates) {
    if (contains(cover.members(), &candidate)) continue;
    selection.omitted.push_back(
        {candidate.id, contains(wholes, &candidate)
                           ? "it is emitted in parts, each with one purpose"
                           : why_omitted(candidate, cover.worth(candidate), least_gain)});
  }
  for (const Candidate& part : parts) {
    if (!contains(cover.members(), &part))
      selection.omitted.push_back({part.id, why_part_omitted(part, cover)});
  }
  append(selection.omitted, unfit);
  return selection;
}

}  // namespace lorimer::pipeline
