#include "prove/trial/selection.h"

#include <unordered_set>

namespace lorimer::trial {
namespace {

/// Past these a seed slows fuzzing down, so it must reach a new edge, not just an old one more often.
constexpr size_t kLongSeed = 2048;
constexpr Work kSlowSeed = kSecond / 500;
constexpr size_t kSeedsWithChoices = 250;
constexpr size_t kTotalBytes = 4 << 20;
constexpr int kPlainTrailers = 64;

class Reached {
 public:
  explicit Reached(const Target& target) : target_(target) {}

  /// Adds the run if it has a new edge or call or, with `counts`, a new class of hit count on an edge.
  bool add(const Run& run, bool counts) {
    const bool new_call = std::any_of(run.sites.begin(), run.sites.end(), [&](uint32_t site) {
      return target_.sites()[site].project && !sites_.contains(site);
    });
    if (!run.features.empty()) {
      classes_.resize(std::max<size_t>(classes_.size(), run.features.back() / kProbeCountClasses + 1));
    }
    const auto is_new = [&](uint32_t feature) {
      const uint8_t seen = classes_[feature / kProbeCountClasses];
      return counts ? (seen & bit(feature)) == 0 : seen == 0;
    };
    if (!new_call && std::none_of(run.features.begin(), run.features.end(), is_new)) return false;
    for (const uint32_t feature : run.features) classes_[feature / kProbeCountClasses] |= bit(feature);
    sites_.insert(run.sites.begin(), run.sites.end());
    return true;
  }

 private:
  static uint8_t bit(uint32_t feature) { return 1U << (feature % kProbeCountClasses); }

  const Target& target_;
  std::vector<uint8_t> classes_;
  std::unordered_set<uint32_t> sites_;
};

}  // namespace

Strings select_seeds(const Record& record) {
  std::vector<std::tuple<bool, bool, bool, size_t, const Observation*>> order;
  for (const Observation& one : record.observations()) {
    if (one.origin != Origin::kPool) continue;
    order.emplace_back(one.input.size() > 8 * kLongSeed, record.format().has_choices(one.input),
                       !one.accepted, one.input.size(), &one);
  }
  std::sort(order.begin(), order.end());

  Reached reached(record.probe().target());
  Strings seeds;
  size_t with_choices = 0;
  size_t bytes = 0;
  for (const auto& [very_long, choices, refused, size, one] : order) {
    if ((choices && with_choices == kSeedsWithChoices) || bytes + size > kTotalBytes) continue;
    if (!reached.add(*one, !choices && size <= kLongSeed && one->work <= kSlowSeed)) continue;
    seeds.push_back(one->input);
    with_choices += choices ? 1 : 0;
    bytes += size;
  }
  return seeds;
}

Strings select_covering(const Record& record) {
  Reached reached(record.probe().target());
  Strings inputs;
  for (const Observation& one : record.observations()) {
    if (reached.add(one, false)) inputs.push_back(one.input);
  }
  return inputs;
}

Strings select_plainest(const Record& record) {
  std::map<uint32_t, const Observation*> plainest;
  for (const Observation& one : record.observations()) {
    for (const uint32_t site : one.sites) {
      if (!record.probe().target().sites()[site].project) continue;
      const Observation*& known = plainest[site];
      if (known == nullptr || one.features.size() < known->features.size()) known = &one;
    }
  }
  Strings inputs;
  for (const auto& [site, one] : plainest) add_once(inputs, one->input);

  const InputFormat& format = record.format();
  std::mt19937_64 random(1);
  Strings empty;
  for (int count = 0; format.trailer_size() > 0 && count < kPlainTrailers; ++count)
    empty.push_back(format.input("", format.random_trailer(random)));
  for (const Run& run : record.probe().replay(empty, kSecond).runs) add_once(inputs, run.input);
  return inputs;
}

Strings select_empty_if_it_does_much(const Record& record) {
  std::set<uint32_t> edges;
  for (const Observation& one : record.observations()) {
    for (const uint32_t feature : one.features) edges.insert(feature / kProbeCountClasses);
  }
  const Batch empty = record.probe().replay({record.format().input("")}, kSecond);
  return !empty.runs.empty() && 2 * empty.runs[0].features.size() > edges.size()
             ? Strings{empty.runs[0].input}
             : Strings();
}

}  // namespace lorimer::trial
