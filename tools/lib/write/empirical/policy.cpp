#include "write/empirical/policy.h"

namespace lorimer::empirical {
namespace {

using harness::Failure;
using harness::Reason;
using stages::Alternative;
using stages::Change;
using stages::Steering;

constexpr long kRefutationsOfAStep = 3;
constexpr long kRefutationsOfAnOption = 2;

std::string why(const Failure& failure) {
  return fmt::format("{}: {}", name_of(failure.reason), failure.detail.substr(0, failure.detail.find('\n')));
}

long refutations_of(const Steering& steering, const std::string& function) {
  return std::ranges::count_if(steering.taken, [&](const Alternative& one) {
    return one.change == Change::kRefute && one.function == function;
  });
}

/// What might end the failure, the likeliest and least costly first.
std::vector<Alternative> ladder(const stages::Draft& draft, const Failure& failure,
                                const Steering& steering) {
  const protocol::Protocol& protocol = *draft.protocol;
  const Strings path = protocol.path();
  std::vector<Alternative> rungs;
  const auto add = [&](Change change, const std::string& function) {
    rungs.push_back(
        {change, function, why(failure), change == Change::kRefute ? std::optional(failure) : std::nullopt});
  };
  const auto is_option = [&](const std::string& name) {
    return std::ranges::count(protocol.options, name, &protocol::Option::function) > 0;
  };
  const auto is_releaser = [&](const std::string& name) {
    return draft.document(name) != nullptr && draft.document(name)->label.releases;
  };
  const auto is_foreign = [&](const std::string& name) {
    return name == program::kCheck || draft.document(name) == nullptr;
  };
  if (draft.check && std::ranges::any_of(failure.suspects, is_foreign))
    add(Change::kLeaveOut, program::kCheck);
  const bool by_input = failure.reason == Reason::kSideEffect && !failure.starts_process;
  if (by_input && !failure.suspects.empty() && contains(path, failure.suspects[0]))
    add(Change::kShutIn, protocol.isf);
  Strings suspects = failure.suspects;
  std::stable_partition(suspects.begin(), suspects.end(), [&](const std::string& name) {
    return failure.argument > 0 ? name == failure.suspects[0] : is_option(name);
  });
  for (const std::string& suspect : suspects) {
    if (is_releaser(suspect)) continue;
    const bool is_step = contains(path, suspect);
    const bool telling = failure.reason != Reason::kInputIgnored && failure.reason != Reason::kEntryNotRun;
    if (telling &&
        refutations_of(steering, suspect) < (is_step ? kRefutationsOfAStep : kRefutationsOfAnOption))
      add(Change::kRefute, suspect);
    if (suspect != protocol.isf) add(Change::kLeaveOut, suspect);
  }
  if (failure.reason == Reason::kInputIgnored) return rungs;
  if (draft.check) add(Change::kLeaveOut, program::kCheck);
  if (protocol.chunked) add(Change::kWholeInput, protocol.isf);
  if (!protocol.options.empty()) add(Change::kBare, protocol.isf);
  if (refutations_of(steering, protocol.isf) < kRefutationsOfAStep) add(Change::kRefute, protocol.isf);
  for (const std::string& step : Strings(path.rbegin(), path.rend())) {
    if (step != protocol.isf) add(Change::kLeaveOut, step);
  }
  return rungs;
}

}  // namespace

void Policy::learn(const Failure& lesson, const graph::Triplet& triplet, Steering& steering) {
  const auto optional = std::ranges::find_first_of(lesson.suspects, triplet.prf);
  if (contains(lesson.suspects, program::kCheck)) {
    steering.taken.push_back({Change::kLeaveOut, program::kCheck, why(lesson)});
  } else if (optional != lesson.suspects.end() && lesson.argument == 0) {
    steering.taken.push_back({Change::kLeaveOut, *optional, why(lesson)});
  } else {
    steering.taken.push_back(
        {Change::kRefute, lesson.suspects.empty() ? triplet.isf : lesson.suspects[0], why(lesson), lesson});
  }
}

Policy::Retreat Policy::retreat(const stages::Draft& failed, Steering& steering, bool last) {
  const Failure& failure = *failed.failure;
  if (!failed.protocol || failure.reason == Reason::kNoAlternative || failure.reason == Reason::kUnknownName)
    return {};
  // What stage 3 had to leave out, it need not find again. A maker has failed only as an option.
  std::set<std::string> makers;
  for (const auto& [kind, names] : failed.protocol->makers) makers.insert(names[0]);
  for (const auto& [function, cause] : failed.failed) {
    if (!makers.contains(function) && steering.find(Change::kLeaveOut, function) == nullptr &&
        steering.find(Change::kBare, failed.triplet.isf) == nullptr)
      steering.taken.push_back({Change::kLeaveOut, function, cause});
  }
  std::vector<Alternative> rungs = ladder(failed, failure, steering);
  std::erase_if(rungs, [&](const Alternative& rung) {
    return rung.change != Change::kRefute && steering.find(rung.change, rung.function) != nullptr;
  });
  const auto bare = std::ranges::find(rungs, Change::kBare, &Alternative::change);
  if (rungs.empty()) return {};
  const Alternative& taken = steering.taken.emplace_back(last && bare != rungs.end() ? *bare : rungs[0]);
  // Without one of its steps, the path must be grown anew.
  const bool reshapes =
      taken.change == Change::kLeaveOut && contains(failed.protocol->path(), taken.function);
  const int stage = reshapes || failed.stage < 3 ? 1 : 3;
  steering.standing.reset();
  if (stage == 3 && failed.program)
    steering.standing = {*failed.protocol, failed.contracts, steering.taken.size() - 1};
  return {stage, taken.text()};
}

}  // namespace lorimer::empirical
