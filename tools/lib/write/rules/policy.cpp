#include "write/rules/policy.h"

#include "learn/flow/names.h"
#include "prove/harness/routines.h"
#include "write/rules/cast.h"
#include "write/rules/documents.h"
#include "write/rules/suspects.h"

namespace lorimer::rules {
namespace {

using harness::Failure;
using harness::Reason;
using stages::Alternative;
using stages::Change;
using stages::Draft;
using Alternatives = std::vector<Alternative>;

/// When so many calls on the way in's own object crash whatever the input, the rest depend on state as well.
constexpr int kSignsOfAProtocol = 9;

std::string why(const Failure& failure) {
  return fmt::format("{}: {}", name_of(failure.reason), failure.detail.substr(0, failure.detail.find('\n')));
}

/// Whether the harness would lose most of its reach with this call, or cannot do without it.
bool is_too_dear(const Draft& draft, const std::string& function) {
  return !is_optional(draft, function) ||
         draft.document(function)->label.reach > draft.document(draft.triplet.isf)->label.reach * 9 / 10;
}

/// Whether another constructor makes the same object.
bool has_rival(const Draft& draft, const std::string& function) {
  const auto products = draft.document(function)->label.products();
  return !products.empty() && std::ranges::any_of(draft.documents, [&](const stages::Document& other) {
    return other.label.name != function && contains(draft.triplet.hpf, other.label.name) &&
           product_of(other.label, products[0]->object) != nullptr;
  });
}

bool is_ownership_fault(const Failure& failure) {
  return failure.reason == Reason::kLeak || failure.reason == Reason::kGrows || failure.released_early;
}

/// The call that was given the leaked object to keep, or else the one that handed it out.
std::string keeper_among(const Draft& draft, const Strings& suspects) {
  const auto keeps = [&](const std::string& name) {
    return is_optional(draft, name) &&
           std::ranges::any_of(draft.document(name)->label.inputs(), [](const flow::Slot* given) {
             return given->ownership != flow::Ownership::kBorrowed;
           });
  };
  const auto keeper = std::ranges::find_if(suspects, keeps);
  return keeper == suspects.end() || contains(draft.triplet.prf, suspects[0]) ? suspects[0] : *keeper;
}

bool hands_out_bytes(const Draft& draft, const std::string& function) {
  const stages::Document* document = draft.document(function);
  return document != nullptr && (document->label.result.part == flow::Part::kBytesOut ||
                                 document->label.first(flow::Part::kBytesOut) != nullptr);
}

Strings objects_given_to(const Draft& draft, const std::string& function) {
  Strings objects;
  for (const flow::Slot* given : draft.document(function)->label.inputs()) objects.push_back(given->object);
  return objects;
}

/// Once three functions whose names start alike have had to go, so do the others that start so and take the
/// same objects.
Alternatives relatives_of(const Draft& draft, const Alternative& latest, const stages::Steering& steering) {
  // No refinement follows a long trial to bring the innocent back.
  if (steering.endurance > 0) return {};
  const Strings words = flow::words_of(latest.function);
  std::vector<size_t> likenesses;
  for (const Alternative& taken : steering.taken) {
    if (taken.change == Change::kLeaveOut)
      likenesses.push_back(flow::shared_start(words, flow::words_of(taken.function)));
  }
  std::ranges::sort(likenesses, std::greater());
  if (latest.change != Change::kLeaveOut || likenesses.size() < 2 ||
      likenesses[1] <= std::max<size_t>(1, flow::shared_start(words, flow::words_of(draft.triplet.isf))))
    return {};
  Alternatives relatives;
  for (const std::string& name : draft.triplet.prf) {
    if (name != latest.function && is_optional(draft, name) &&
        flow::shared_start(words, flow::words_of(name)) >= likenesses[1] &&
        objects_given_to(draft, name) == objects_given_to(draft, latest.function))
      relatives.push_back({Change::kLeaveOut, name,
                           fmt::format("{} and two more of its family failed", latest.function), true});
  }
  // A start that most of the names share is no family's.
  return relatives.size() * 2 > draft.triplet.prf.size() ? Alternatives() : relatives;
}

/// What might end the failure, the likeliest and least costly first.
Alternatives ladder(const Draft& draft, const Failure& failure) {
  Alternatives rungs;
  const auto add = [&](Change change, const std::string& function) {
    const stages::Document* known = draft.document(function);
    if (known == nullptr) return;
    stages::Document document = *known;
    if (amends_document(change) && !apply(change, document)) return;
    rungs.push_back({change, function, why(failure)});
  };
  if (!failure.suspects.empty() && contains(failure.repeated, failure.suspects[0]) &&
      contains(draft.triplet.prf, failure.suspects[0]) && failure.on_any_document)
    add(Change::kOnce, failure.suspects[0]);
  if (failure.released_early) {
    for (const std::string& suspect : failure.suspects) add(Change::kReleaseLess, suspect);
  } else if (is_ownership_fault(failure) && !failure.suspects.empty()) {
    // Memory that leaks only after further calls was not misjudged: the call that should keep it must go.
    const std::string keeper = keeper_among(draft, failure.suspects);
    const bool alone = std::ranges::none_of(failure.suspects, [&](const std::string& other) {
      return other != keeper && is_optional_prf(draft, other);
    });
    // Bytes are kept by no other call, so those calls only led the way to them.
    if (alone || hands_out_bytes(draft, keeper)) add(Change::kReleaseMore, keeper);
    if (is_optional(draft, keeper)) add(Change::kLeaveOut, keeper);
    add(Change::kReleaseMore, failure.suspects[0]);
  }
  const bool by_input = failure.reason == Reason::kSideEffect && !failure.starts_process;
  if (by_input && !failure.suspects.empty() && is_too_dear(draft, failure.suspects[0]))
    add(Change::kShutIn, draft.triplet.isf);
  if (has_text(draft.code, " " + harness::kFieldsPrefix) && !failure.suspects.empty() &&
      is_too_dear(draft, failure.suspects[0]))
    add(Change::kNoFields, draft.triplet.isf);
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
  if (has_text(draft.code, " " + harness::kCallbackPrefix)) add(Change::kNoHandlers, isf);
  if (draft.stage >= 3) add(Change::kBare, isf);
  for (const std::string& function : draft.essential) add(Change::kPlainArguments, function);
  if (has_text(draft.code, "chunk_size")) add(Change::kWholeInput, isf);
  for (const std::string& function : draft.essential) {
    if (failure.reason == Reason::kEntryNotRun && function != isf) add(Change::kOtherSuccess, function);
    if (function != isf && has_rival(draft, function)) add(Change::kLeaveOut, function);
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
    if (dead) all.push_back({Change::kPrune, suspect, "no input of the trial led to it", true});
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

std::string Policy::common_suspect(const Draft& failed, const Failure& failure,
                                   const stages::Steering& steering) const {
  if (!aim_ || aim_->reason != failure.reason || steering.taken.back().change != Change::kLeaveOut) return "";
  const auto common = std::ranges::find_if(failure.suspects, [&](const std::string& name) {
    return contains(aim_->suspects, name) && is_optional_prf(failed, name) &&
           steering.find(Change::kKeep, name) == nullptr;
  });
  return common == failure.suspects.end() ? "" : *common;
}

Policy::Retreat Policy::retreat(const Draft& failed, stages::Steering& steering, bool last) {
  Failure failure = *failed.failure;
  if (failure.reason != Reason::kDeadCall) rank_suspects(failed, failure);
  // A call that fails again after other calls has no such excuse.
  if (!failure.suspects.empty() && !spared_.contains(failure.suspects[0]))
    spared_.insert(spare_the_dearer(failed, failure));
  if (failure.reason == Reason::kCrash) put_the_kept_last(failed, steering, failure.suspects);
  Retreat retreat = {failed.stage};
  if (const std::string culprit = common_suspect(failed, failure, steering); !culprit.empty()) {
    const Alternative innocent = steering.taken.back();
    std::erase_if(tried_.taken, [&](const Alternative& one) { return one.text() == innocent.text(); });
    steering.taken.pop_back();
    retreat.stage = stage_of(innocent.change);
    failure.suspects = {culprit};
  } else if (aim_ && (failure.reason == Reason::kNoAlternative || missed(failure, steering.taken.back()))) {
    retreat.stage = std::min(retreat.stage, stage_of(steering.taken.back().change));
    steering.taken.pop_back();
    failure = *aim_;
  }
  const auto was_tried = [&](const Alternative& one) {
    return tried_.find(one.change, one.function) != nullptr ||
           steering.find(one.change, one.function) != nullptr;
  };
  Alternatives next = removals(failed, failure);
  std::erase_if(next, was_tried);
  aim_.reset();
  if (next.empty() && failure.reason != Reason::kNoAlternative) {
    next = ladder(failed, failure);
    if (failure.reason == Reason::kCrash && failure.on_any_document && !failure.suspects.empty())
      misplaced_.insert(failure.suspects[0]);
    const bool has_protocol = std::ssize(misplaced_) > kSignsOfAProtocol &&
                              !failed.document(failed.triplet.isf)->label.inputs().empty();
    std::erase_if(next, was_tried);
    const Alternative bare = {Change::kBare, failed.triplet.isf, why(failure)};
    const bool gives_up =
        last ? steering.find(bare.change, bare.function) == nullptr : has_protocol && !was_tried(bare);
    if (failed.stage >= 3 && gives_up) next.insert(next.begin(), bare);
    next.resize(std::min<size_t>(next.size(), 1));
    const Alternatives relatives = next.empty() ? Alternatives() : relatives_of(failed, next[0], steering);
    if (relatives.empty()) aim_ = failure;
    append(next, relatives);
  }
  if (next.empty()) return {};

  Strings words;
  for (const Alternative& alternative : next) {
    retreat.stage = std::min(retreat.stage, stage_of(alternative.change));
    words.push_back(alternative.text());
  }
  append(tried_.taken, next);
  append(steering.taken, next);
  retreat.alternative = join(words, ", ");
  return retreat;
}

}  // namespace lorimer::rules
