#include "write/refine/refinement.h"

#include "base/json.h"
#include "prove/trial/trial.h"
#include "write/refine/advice.h"

namespace lorimer::refine {
namespace {

using harness::Author;
using stages::Alternative;
using stages::Change;

constexpr long kTriesForEachEffort = 2;
constexpr int kFailuresOfATry = 8;
/// Two trials of nearly the same harness differ by about this share of their branches.
constexpr double kNoise = 0.005;

class Refiner {
 public:
  Refiner(const stages::Course& course, const Roll& roll, harness::Result& result)
      : course_(course),
        roll_(roll),
        result_(result),
        api_(facts::load_facts(project::Layout::around(course.folder.triplet()).facts())) {}

  const flow::Api& api() const { return api_; }

  /// Those that have not been tried yet.
  Prospects prospects() const {
    Prospects open = survey(api_, course_.folder);
    std::erase_if(open.changes, [&](const Prospect& one) {
      return tried_.find(one.change.change, one.change.function) != nullptr;
    });
    return open;
  }

  void attempt(const std::vector<Alternative>& changes, Author author) {
    if (changes.empty()) return;
    append(tried_.taken, changes);
    const stages::Course side = course_with(changes);
    const harness::Result changed = roll_(side);
    result_.cpu_seconds += changed.cpu_seconds;

    Strings words;
    for (const Alternative& change : changes) words.push_back(change.text());
    const int after = changed.proven ? load<trial::Verdict>(side.folder.trial()).branches : 0;
    const bool only_drops =
        std::ranges::all_of(changes, [](const Alternative& one) { return one.change == Change::kPrune; });
    const bool gains = after > load<trial::Verdict>(course_.folder.trial()).branches *
                                   (only_drops ? 1 - kNoise : 1 + kNoise);
    result_.refinements.push_back({author, join(words, ", "), after, gains});
    if (gains) {
      stages::take_over(course_.folder, side.folder, true);
      result_.left_out = changed.left_out;
    }
    fs::remove_all(side.folder.root);
  }

 private:
  stages::Course course_with(const std::vector<Alternative>& changes) const {
    const project::HarnessLayout folder = {course_.folder.root / "refined"};
    fs::remove_all(folder.root);
    write_file(folder.triplet(), read_file(course_.folder.triplet()));
    std::vector<Alternative> given = load<stages::Steering>(course_.folder.steering()).taken;
    std::erase_if(given, [&](const Alternative& old) {
      return old.on_suspicion && std::ranges::count(changes, old.function, &Alternative::function) > 0;
    });
    append(given, changes);
    return {.folder = folder,
            .journal = folder.journal(),
            .budget = kFailuresOfATry,
            .options = course_.options,
            .progress = trim(course_.progress + " refining"),
            .given = given};
  }

  const stages::Course& course_;
  const Roll& roll_;
  harness::Result& result_;
  const flow::Api api_;
  stages::Steering tried_;
};

}  // namespace

void refine(const stages::Course& course, const Roll& roll, long effort, const model::Client* client,
            harness::Result& result) {
  if (effort <= 0) return;
  Refiner refiner(course, roll, result);
  for (long turn = 0; turn < kTriesForEachEffort * effort; ++turn)
    refiner.attempt(most_promising(refiner.prospects()), Author::kRules);
  for (long turn = 0; client != nullptr && turn < effort; ++turn)
    refiner.attempt(ask_for_changes(*client, refiner.api().facts, refiner.prospects(), turn), Author::kModel);
}

}  // namespace lorimer::refine
