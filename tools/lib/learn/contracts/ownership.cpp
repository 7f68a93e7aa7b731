#include "learn/contracts/ownership.h"

#include <cmath>

#include "learn/contracts/lexicon.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using Base = facts::Shape;

constexpr size_t kMostReleasers = 4;

bool reaches_free(const Api& api, const facts::Function& function) {
  return std::ranges::any_of(api.graph.reach({function.name}),
                             [&](int node) { return api.graph.code(node).calls.contains("free"); });
}

/// The parameter through which a function could release such a value, if the others need no thought.
std::optional<size_t> released_by(const Api& api, const facts::Function& function, const std::string& kind) {
  std::optional<size_t> found;
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const Base shape = api.shape(function.parameters[i].type);
    if (kind.empty() ? shape.is_bytes() : shape.is_object() && shape.name == kind) {
      if (found) return std::nullopt;
      found = i;
    } else if (!shape.is_object() && !shape.is(Base::kInteger, 1) && !shape.is_number()) {
      return std::nullopt;
    }
  }
  const bool only_looks = found && is_query(api, function) && !frees(api, function, *found);
  return function.variadic || function.parameters.size() > 3 || only_looks ? std::nullopt : found;
}

double promise(const Api& api, const facts::Function& function, size_t position, const std::string& maker,
               bool in_place) {
  const facts::Parameter& parameter = function.parameters[position];
  const bool freed = frees(api, function, position);
  const bool emptied = parameter.member_uses.contains(Use::kFreed);
  const Tally& enders = api.usage.enders(maker);
  const int ended = enders.contains(function.name) ? enders.at(function.name) : 0;
  const bool named = says(function.name, "releasing");
  const bool by_value = api.shape(parameter.type).pointers == 0;
  if (!freed && !((in_place || by_value) && emptied) &&
      !((ended > 0 || named) &&
        (emptied || (in_place && function.parameters.size() == 1 && named) || reaches_free(api, function))))
    return 0;
  if (in_place && freed && !emptied) return 0;
  const bool yields = api.shape(function.result).pointers > 0 || api.shape(function.result).is_object();
  return 10 + (freed != in_place ? 3 : 0) + (ended > 0 ? 3 + std::log1p(ended) : 0) +
         (api.usage.sites(function.name).empty() ? 0 : 2) + (named ? 2 : 0) +
         0.6 * likeness(function.name, maker) + (api.shape(function.result).is(Base::kVoid) ? 0.7 : 0) -
         1.2 * static_cast<double>(function.parameters.size()) - (yields ? 1.5 : 0) -
         (function.deprecated ? 5 : 0) + (function.form == facts::Form::kInline ? 1 : 0);
}

/// Those that take a pointer to anything. One that also frees what hangs from it comes first.
Strings general_releasers(const Api& api) {
  Strings names;
  for (const facts::Function& function : api.facts.functions) {
    if (function.parameters.size() != 1 || !api.shape(function.parameters[0].type).is(Base::kVoid, 1) ||
        api.shape(function.result).pointers > 0 || !frees(api, function, 0))
      continue;
    names.insert(function.parameters[0].member_uses.contains(Use::kFreed) ? names.begin() : names.end(),
                 function.name);
  }
  names.resize(std::min(names.size(), kMostReleasers / 2));
  return names;
}

}  // namespace

bool frees(const Api& api, const facts::Function& function, size_t position) {
  const facts::Parameter& parameter = function.parameters[position];
  const bool by_address = api.shape(parameter.type).pointers == 2;
  return (by_address ? parameter.pointee_uses : parameter.uses).contains(Use::kFreed) ||
         std::ranges::any_of(api.usage.calls(function.name), [&](const traces::Call& call) {
           if (position >= call.arguments.size()) return false;
           const traces::Value* held = part_of(call.arguments[position].before, "*");
           return call.arguments[position].released || (held != nullptr && held->released);
         });
}

Strings releasers_for(const Api& api, const std::string& maker, const std::string& kind, bool in_place) {
  std::vector<std::pair<double, std::string>> ranked;
  for (const facts::Function& function : api.facts.functions) {
    const std::optional<size_t> position =
        function.name == maker ? std::nullopt : released_by(api, function, kind);
    if (!position ||
        (kind.empty() && (!frees(api, function, *position) || api.shape(function.result).pointers > 0)))
      continue;
    if (const double score = promise(api, function, *position, maker, in_place); score > 0)
      ranked.emplace_back(score, function.name);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  Strings names;
  for (const auto& [score, name] : ranked) {
    if (names.size() < kMostReleasers) names.push_back(name);
  }
  // What hangs from it may hang from a structure inside it.
  for (const facts::Variable& member : in_place&& names.empty() && api.has_fields(kind)
                                           ? api.facts.types.structures.at(kind)
                                           : std::vector<facts::Variable>()) {
    if (api.shape(member.type).is(Base::kStructure) && !member.type.array)
      append(names, releasers_for(api, maker, api.kind_of(member.type), true));
  }
  return names;
}

Hypotheses owned_or_lent(const Api& api, const facts::Function& function, const Hypothesis& made,
                         const facts::Origins& origins, bool in_place) {
  Strings releasers = releasers_for(api, function.name, made.kind, in_place);
  const Tally& enders = api.usage.enders(function.name);
  const bool seen = !releasers.empty() && enders.contains(releasers[0]);
  const bool by_result = !in_place && &origins == &function.returns;
  if (!in_place && (!by_result || api.shape(function.result).pointers > 0)) {
    if (releasers.empty()) releasers = general_releasers(api);
    // It would pass on an object that holds nothing, and the rest would look like the library's leak.
    if (!seen || made.kind.empty()) releasers.emplace_back("free");
  }
  Hypotheses owned;
  for (const std::string& releaser : releasers) {
    Hypothesis one = made;
    one.releaser = releaser;
    one.source = enders.contains(releaser) ? Source::kClient : Source::kFlow;
    one.evidence += ", which " + releaser + " releases";
    one.ownership =
        in_place && api.shape(function.result).is_number() ? Ownership::kOwnedOnSuccess : Ownership::kOwned;
    owned.push_back(one);
    if (by_result || !api.shape(function.result).is_number() || owned.size() > 3) continue;
    one.ownership = in_place ? Ownership::kOwned : Ownership::kOwnedOnSuccess;
    one.evidence += in_place ? " even after a failure" : " unless the call failed";
    owned.push_back(one);
  }
  Hypothesis lent = made;
  lent.source = Source::kFlow;
  lent.evidence += ", which is not the caller's to release";
  // A leak refutes a loan at once, whereas a wrong release may go unseen.
  const bool given = in_place
                         ? !says(function.name, "lending")
                         : origins.allocated && !origins.borrowed && !(by_result && function.result_stored);
  owned.insert(seen || given ? owned.end() : owned.begin(), lent);
  return owned;
}

Hypotheses kept_or_taken(const Api& api, const facts::Function& function, size_t position) {
  const facts::Parameter& parameter = function.parameters[position];
  const Base shape = api.shape(parameter.type);
  const Hypothesis kept = {.shape = Shape::kHandle,
                           .source = Source::kDeclaration,
                           .evidence = "is a " + api.facts.types.display_name(shape.name),
                           .kind = shape.name,
                           .sure = true};
  if (shape.constant && shape.pointers > 0) return {kept};
  Hypotheses all = {kept, kept, kept};
  all[1].ownership = Ownership::kConsumed;
  all[1].evidence += ", which the call takes over";
  all[2].ownership = Ownership::kConsumedOnSuccess;
  all[2].evidence += ", which the call takes over if it succeeds";
  if (api.shape(function.result).is(Base::kVoid)) all.pop_back();
  const bool may_go = position > 0 || shape.pointers == 0 || frees(api, function, position) ||
                      parameter.is(Use::kStored) || parameter.is(Use::kCopied) ||
                      function.returns.parameters.contains(0);
  if (!may_go) return {kept};
  const bool beside_its_like =
      std::any_of(function.parameters.begin(), function.parameters.begin() + position,
                  [&](const auto& other) { return api.kind_of(other.type) == shape.name; });
  const bool taken = shape.pointers == 0
                         ? parameter.member_uses.contains(Use::kFreed)
                         : beside_its_like && (parameter.is(Use::kStored) || parameter.is(Use::kFreed));
  if (taken) std::rotate(all.begin(), all.begin() + 1, all.end());
  return all;
}

}  // namespace lorimer::contracts
