#include "write/rules/suspects.h"

#include "write/rules/cast.h"

namespace lorimer::rules {

using harness::Failure;
using harness::Reason;
using stages::Change;
using stages::Draft;

bool is_optional(const Draft& draft, const std::string& function) {
  const stages::Document* document = draft.document(function);
  return document != nullptr && !document->label.releases && function != draft.triplet.isf &&
         !contains(draft.essential, function);
}

bool is_optional_prf(const Draft& draft, const std::string& function) {
  return contains(draft.triplet.prf, function) && is_optional(draft, function);
}

void rank_suspects(const Draft& draft, Failure& failure) {
  Strings& suspects = failure.suspects;
  // A guard runs beside every call that it guards, and is never the cause. Nor is the reference that is
  // taken for each call on a value.
  Strings guards;
  for (const stages::Document& document : draft.documents) {
    append(guards, facts::identifiers_in(join(document.preconditions, " ")));
    const std::string& name = document.label.name;
    if (retains(document.label) && has_text(draft.code, "(" + name + "(")) guards.push_back(name);
  }
  const auto is_guard = [&](const std::string& name) { return contains(guards, name); };
  if (!std::ranges::all_of(suspects, is_guard)) std::erase_if(suspects, is_guard);
  // A call that is given the wrong object is to blame before the constructor that made it.
  if (failure.reason != Reason::kCrash || failure.released_early) return;
  std::stable_partition(suspects.begin(), suspects.end(), [&](const std::string& name) {
    return !contains(draft.triplet.hpf, name) || contains(draft.triplet.prf, name);
  });
}

std::string spare_the_dearer(const Draft& draft, Failure& failure) {
  Strings& suspects = failure.suspects;
  const auto is_prf = [&](const std::string& name) { return is_optional_prf(draft, name); };
  if (failure.reason != Reason::kCrash || failure.released_early || suspects.size() != 2 ||
      !std::ranges::all_of(suspects, is_prf) ||
      draft.document(suspects[0])->label.reach < 2 * draft.document(suspects[1])->label.reach)
    return "";
  std::swap(suspects[0], suspects[1]);
  return suspects[1];
}

void put_the_kept_last(const Draft& draft, const stages::Steering& steering, Strings& suspects) {
  const auto may_go = [&](const std::string& name) {
    return is_optional_prf(draft, name) && steering.find(Change::kKeep, name) == nullptr;
  };
  if (!suspects.empty() && steering.find(Change::kKeep, suspects[0]) != nullptr)
    std::stable_partition(suspects.begin(), suspects.end(), may_go);
}

}  // namespace lorimer::rules
