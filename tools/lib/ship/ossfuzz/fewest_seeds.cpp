#include "ship/ossfuzz/fewest_seeds.h"

#include <set>

#include "prove/trial/inputs.h"
#include "prove/trial/probe.h"
#include "target/project/custody.h"

namespace lorimer::ossfuzz {
namespace {

/// Up to this much of the list, a harness keeps even the seeds that reach no edge of their own.
constexpr size_t kAllowance = 8 << 10;
/// The share of the points that is given up to be rid of seeds which alone cost more than that.
constexpr size_t kDispensableOneIn = 100;
constexpr size_t kLeastCut = 64;

/// An edge of the project, or else one of the harness's calls.
using Point = std::pair<bool, uint32_t>;

struct Seed {
  std::string bytes;
  size_t cost = 0;
  /// It ships as it is, whatever it reaches.
  bool fixed = false;
  bool taken = false;
  std::set<Point> points;
};

class Minimiser {
 public:
  Minimiser(const trial::Target& target, const Speller& speller)
      : probe_(target), format_(target.description()), speller_(speller) {
    probe_.tolerance().all_leaks = true;
  }

  /// The seeds are in the order of their costs.
  void choose(std::vector<Seed>& seeds) {
    measure(seeds);
    for (Seed& seed : seeds) {
      if (seed.fixed) take(seed);
    }
    for (Seed& seed : seeds) {
      if (!seed.taken && !gain_of(seed).empty()) take(seed);
    }
    size_t dispensable = reachers_.size() / kDispensableOneIn;
    for (size_t i = seeds.size(); i-- > 0;) {
      Seed& seed = seeds[i];
      if (!seed.taken || seed.fixed) continue;
      release(seed);
      const std::set<Point> own = gain_of(seed);
      if (own.empty()) continue;
      shorten(seed, own);
      if (seed.cost > kAllowance && own.size() <= dispensable) {
        dispensable -= own.size();
      } else {
        take(seed);
      }
    }
  }

 private:
  static std::set<Point> points_of(const trial::Run& run) {
    std::set<Point> points;
    for (const uint32_t edge : run.edges()) points.emplace(true, edge);
    for (const uint32_t site : run.sites) points.emplace(false, site);
    return points;
  }

  void measure(std::vector<Seed>& seeds) {
    for (size_t next = 0; next < seeds.size();) {
      Strings inputs;
      for (size_t i = next; i < seeds.size(); ++i) inputs.push_back(seeds[i].bytes);
      for (const trial::Run& run : probe_.replay(inputs).runs) seeds.at(next++).points = points_of(run);
      if (next < seeds.size()) seeds[next++].fixed = true;
    }
  }

  /// Its points that no taken seed reaches.
  std::set<Point> gain_of(const Seed& seed) {
    std::set<Point> points = seed.points;
    std::erase_if(points, [&](const Point& point) { return reachers_[point] > 0; });
    return points;
  }

  void take(Seed& seed) {
    seed.taken = true;
    for (const Point& point : seed.points) ++reachers_[point];
  }

  void release(Seed& seed) {
    seed.taken = false;
    for (const Point& point : seed.points) --reachers_[point];
  }

  /// Takes the shortest of some beginnings of its document that still reaches the `needed` points.
  void shorten(Seed& seed, const std::set<Point>& needed) {
    const std::string document = format_.document(seed.bytes);
    Strings inputs;
    for (size_t length = kLeastCut; length < std::min(document.size(), seed.cost); length += length / 2)
      inputs.push_back(format_.input(document.substr(0, length), format_.trailer(seed.bytes)));
    if (inputs.empty()) return;
    // The shipped target looks for leaks, so a new input must have none.
    probe_.tolerance().all_leaks = false;
    const trial::Batch batch = probe_.replay(inputs);
    if (batch.fault) return;
    for (const trial::Run& run : batch.runs) {
      std::set<Point> points = points_of(run);
      if (!std::ranges::includes(points, needed)) continue;
      seed = {.bytes = run.input,
              .cost = speller_.spell(run.input, format_.trailer_size()).own_size,
              .points = std::move(points)};
      return;
    }
  }

  trial::Probe probe_;
  trial::InputFormat format_;
  const Speller& speller_;
  std::map<Point, int> reachers_;
};

size_t cost_of(const std::vector<Seed>& seeds, bool taken) {
  size_t cost = 0;
  for (const Seed& seed : seeds) cost += !seed.fixed && seed.taken == taken ? seed.cost : 0;
  return cost;
}

}  // namespace

Strings fewest_seeds(const project::Layout& layout, const project::HarnessLayout& harness,
                     const Speller& speller) {
  const harness::Description description = harness::load_description(harness.description());
  const project::Custody custody(layout);
  std::vector<Seed> seeds;
  for (const Path& file : files_below(harness.seeds())) {
    const std::string bytes = read_file(file);
    const Spelling spelling = speller.spell(bytes, description.trailer);
    const bool is_sample =
        spelling.line.starts_with("file:") && !trial::InputFormat(description).has_choices(bytes);
    seeds.push_back({bytes, spelling.own_size, is_sample || custody.is_users(file)});
  }
  std::ranges::stable_sort(seeds, {}, &Seed::cost);
  if (cost_of(seeds, false) > kAllowance) {
    try {
      const trial::Target target(layout, read_file(harness.source()), description);
      Minimiser(target, speller).choose(seeds);
    } catch (const trial::Rejection& rejection) {
      say("note: the seeds of {} are not minimised: {}", description.id, last_lines(rejection.what(), 1));
      for (Seed& seed : seeds) seed.taken = true;
    }
  }

  size_t spent = cost_of(seeds, true);
  Strings shipped;
  for (const Seed& seed : seeds) {
    const bool is_spare = !seed.taken && !seed.fixed;
    if (is_spare) spent += seed.cost;
    if (!is_spare || spent <= kAllowance) add_once(shipped, seed.bytes);
  }
  return shipped;
}

}  // namespace lorimer::ossfuzz
