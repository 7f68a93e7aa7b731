#include "rules/policy.h"

#include "rules/documents.h"

namespace lorimer::rules {
namespace {

using harness::Failure;
using harness::Reason;
using stages::Alternative;
using stages::Change;
using stages::Draft;
using Alternatives = std::vector<Alternative>;

std::string why(const Failure& failure) {
  return fmt::format("{}: {}", name_of(failure.reason), failure.detail.substr(0, failure.detail.find('\n')));
}

bool is_optional(const Draft& draft, const std::string& function) {
  const stages::Document* document = draft.document(function);
  return document != nullptr && !document->label.releases && function != draft.triplet.isf &&
         !contains(draft.essential, function);
}

bool is_ownership_fault(const Failure& failure) {
  return failure.reason == Reason::kLeak || failure.reason == Reason::kGrows ||
         has_text(failure.detail, "-free");
}

/// What might end the failure, the likeliest and least costly first.
Alternatives ladder(const Draft& draft, const Failure& failure) {
  Alternatives rungs;
  const auto add = [&](Change change, const std::string& function) {
    const stages::Document* known = draft.document(function);
    if (known == nullptr) return;
    stages::Document document = *known;
    if (change != Change::kLeaveOut && stage_of(change) == 1 && !apply(change, document)) return;
    rungs.push_back({change, function, why(failure)});
  };
  if (has_text(failure.detail, "-free")) {
    for (const std::string& suspect : failure.suspects) add(Change::kReleaseLess, suspect);
  } else if (is_ownership_fault(failure) && !failure.suspects.empty()) {
    // Memory that leaks only after other calls is lost by them: by one that keeps it, or the first to run.
    Strings others;
    for (size_t i = 1; i < failure.suspects.size(); ++i) {
      const std::string& suspect = failure.suspects[i];
      if (contains(draft.triplet.prf, suspect) && suspect != failure.suspects[0] &&
          is_optional(draft, suspect))
        add_once(others, suspect);
    }
    if (others.size() == 1 && !contains(draft.triplet.prf, failure.suspects[0]))
      add(Change::kReleaseMore, others[0]);
    if (!others.empty()) add(Change::kLeaveOut, others.back());
    add(Change::kReleaseMore, failure.suspects[0]);
  }
  const bool by_input = failure.reason == Reason::kSideEffect && !has_text(failure.detail, "started");
  if (by_input && !failure.suspects.empty() && !is_optional(draft, failure.suspects[0]))
    add(Change::kShutIn, draft.triplet.isf);
  const bool resource = failure.reason == Reason::kHang || failure.reason == Reason::kOutOfMemory;
  for (const std::string& suspect : failure.suspects) {
    if (!is_optional(draft, suspect)) continue;
    const bool has_settings = draft.document(suspect)->label.first(flow::Part::kSetting) != nullptr;
    if (has_settings && !is_ownership_fault(failure)) add(Change::kPlainArguments, suspect);
    add(resource && draft.plan && contains(draft.triplet.prf, suspect) ? Change::kPrune : Change::kLeaveOut,
        suspect);
    add(Change::kLeaveOut, suspect);
  }
  const std::string& isf = draft.triplet.isf;
  if (failure.reason == Reason::kSamplesRefused) add(Change::kOtherSuccess, isf);
  if (by_input) add(Change::kShutIn, isf);
  if (draft.stage >= 3) add(Change::kBare, isf);
  for (const std::string& function : draft.essential) add(Change::kPlainArguments, function);
  if (has_text(draft.code, "chunk_size")) add(Change::kWholeInput, isf);
  for (const std::string& function : draft.essential) {
    if (failure.reason == Reason::kEntryNotRun && function != isf) add(Change::kOtherSuccess, function);
    if (function != isf) add(Change::kLeaveOut, function);
  }
  add(Change::kOtherSuccess, isf);
  return rungs;
}

/// Calls that never ran, or that do not compile, all go at once.
Alternatives removals(const Draft& draft, const Failure& failure) {
  const bool dead = failure.reason == Reason::kDeadCall;
  if (!dead &&
      !contains(std::array{Reason::kCompileError, Reason::kLinkError, Reason::kUnknownName}, failure.reason))
    return {};
  Alternatives all;
  for (const std::string& suspect : failure.suspects) {
    if (dead) all.push_back({Change::kPrune, suspect, "no input of the trial led to it"});
    if (!dead && is_optional(draft, suspect)) all.push_back({Change::kLeaveOut, suspect, why(failure)});
  }
  return all;
}

}  // namespace

void Policy::learn(const Failure& lesson, const flow::Triplet& triplet, stages::Steering& steering) {
  const auto optional = std::ranges::find_first_of(lesson.suspects, triplet.prf);
  const Change for_isf = steering.find(Change::kPlainArguments, triplet.isf) == nullptr
                             ? Change::kPlainArguments
                             : Change::kBare;
  steering.taken.push_back(optional != lesson.suspects.end()
                               ? Alternative{Change::kLeaveOut, *optional, why(lesson)}
                               : Alternative{for_isf, triplet.isf, why(lesson)});
  tried_.taken.push_back(steering.taken.back());
}

bool Policy::missed(const Failure& failure, const Alternative& last) const {
  const bool again = aim_->reason == failure.reason && aim_->suspects.empty() == failure.suspects.empty() &&
                     (failure.suspects.empty() || aim_->suspects[0] == failure.suspects[0]);
  const bool overshot = (last.change == Change::kReleaseMore || last.change == Change::kReleaseLess) &&
                        is_ownership_fault(failure) && contains(failure.suspects, last.function);
  // A call that is gone may have been one of several to blame.
  return overshot || (again && last.change != Change::kLeaveOut && last.change != Change::kPrune);
}

std::string Policy::common_suspect(const Draft& failed) {
  std::string common;
  for (const std::string& suspect : failed.failure->suspects) {
    std::set<std::string>& firsts = accused_with_[suspect];
    firsts.insert(failed.failure->suspects[0]);
    if (common.empty() && firsts.size() > 2 && is_optional(failed, suspect)) common = suspect;
  }
  return common;
}

Policy::Retreat Policy::retreat(const Draft& failed, stages::Steering& steering, bool last) {
  Failure failure = *failed.failure;
  Retreat retreat = {failed.stage};
  if (aim_ && (failure.reason == Reason::kNoAlternative || missed(failure, steering.taken.back()))) {
    retreat.stage = std::min(retreat.stage, stage_of(steering.taken.back().change));
    steering.taken.pop_back();
    failure = *aim_;
  }
  const auto was_tried = [&](const Alternative& one) {
    return tried_.find(one.change, one.function) != nullptr;
  };
  Alternatives next = removals(failed, failure);
  std::erase_if(next, was_tried);
  aim_.reset();
  if (next.empty() && failure.reason != Reason::kNoAlternative) {
    next = ladder(failed, failure);
    if (const std::string common = common_suspect(failed); !common.empty())
      next.insert(next.begin(), {Change::kLeaveOut, common, why(failure)});
    if (last && failed.stage >= 3)
      next.insert(next.begin(), {Change::kBare, failed.triplet.isf, why(failure)});
    std::erase_if(next, was_tried);
    next.resize(std::min<size_t>(next.size(), 1));
    aim_ = failure;
  }
  if (next.empty()) return {};

  Strings words;
  for (const Alternative& alternative : next) {
    retreat.stage = std::min(retreat.stage, stage_of(alternative.change));
    words.push_back(name_of(alternative.change) + " " + alternative.function);
  }
  append(tried_.taken, next);
  append(steering.taken, next);
  retreat.alternative = join(words, ", ");
  return retreat;
}

}  // namespace lorimer::rules
