#include "write/prompted/policy.h"

namespace lorimer::prompted {

using stages::Change;

void Policy::learn(const harness::Failure& lesson, const graph::Triplet& triplet,
                   stages::Steering& steering) {
  const auto optional = std::ranges::find_first_of(lesson.suspects, triplet.prf);
  if (optional != lesson.suspects.end())
    steering.taken.push_back({Change::kLeaveOut, *optional, lesson.detail});
  steering.taken.push_back({Change::kResample, "stage4", lesson.detail});
  steering.last_failure = lesson;
}

Policy::Retreat Policy::retreat(const stages::Draft& failed, stages::Steering& steering, bool /*last*/) {
  const harness::Failure& failure = *failed.failure;
  if (failure.reason == harness::Reason::kOverBudget || failure.reason == harness::Reason::kNoAlternative)
    return {};
  if (strategy_ == Strategy::kOneShot) {
    steering.taken.push_back({Change::kResample, "stage4", failure.detail});
    steering.last_code = failed.code;
    return {stages::kLastStage, "repair"};
  }

  // The first two stages are made of separate replies, so only those to blame are asked for again.
  Strings fresh;
  Strings dropped;
  for (const std::string& suspect : failed.stage <= 2 ? failure.suspects : Strings()) {
    const bool again =
        steering.find(Change::kResample, suspect) != nullptr && contains(failed.triplet.prf, suspect);
    if (failed.document(suspect) != nullptr) (again ? dropped : fresh).push_back(suspect);
  }
  for (const std::string& name : dropped) steering.taken.push_back({Change::kLeaveOut, name, failure.detail});
  for (const std::string& name : fresh) steering.taken.push_back({Change::kResample, name, failure.detail});
  if (!dropped.empty()) return {1, "leave-out " + join(dropped, ", ")};
  const int repeats = failures_[failed.stage]++;
  if (!fresh.empty() && (failed.stage == 1 || repeats < 2))
    return {failed.stage, "resample " + join(fresh, ", ")};

  const int stage = std::max(1, failed.stage - repeats);
  if (stage == 1) failures_.clear();
  for (int later = stage; later <= stages::kLastStage; ++later)
    steering.taken.push_back({Change::kResample, fmt::format("stage{}", later), failure.detail});
  return {stage, fmt::format("resample from stage {}", stage)};
}

}  // namespace lorimer::prompted
