#include "learn/contracts/callbacks.h"

#include "learn/contracts/lexicon.h"
#include "learn/contracts/ownership.h"

namespace lorimer::contracts {
namespace {

using program::call;
using program::number;
using Base = facts::Shape;

Hypothesis callback(Duty duty, Expression reply, std::string evidence, Source source = Source::kGuess) {
  return {.shape = Shape::kCallback,
          .source = source,
          .evidence = std::move(evidence),
          .value = std::move(reply),
          .duty = duty};
}

/// "$" stands for the count that the callback was given.
Expressions replies_for(const Api& api, const facts::Type& signature) {
  const Base result = api.shape(signature.result());
  if (result.is(Base::kVoid)) return {Expression()};
  if (result.pointers > 0) return {program::null()};
  Expressions replies = {call("fuzz_reply", {number(0), number(1)}),
                         call("fuzz_reply", {number(1), number(0)})};
  if (counted_buffer(api, signature) && result.base != Base::kEnum)
    replies.insert(result.is_signed ? replies.end() : replies.begin(), program::variable("$"));
  replies.push_back(number(0));
  return replies;
}

/// As with fread: after the first parameter come one or two numbers, and then the stream.
bool ends_with_stream(const Api& api, const std::vector<facts::Variable>& parameters) {
  const Base last = api.shape(parameters.back().type);
  if (parameters.size() == 3) return last.is(Base::kVoid, 1);
  return parameters.size() == 4 && api.shape(parameters[2].type).is_number() && last.pointers == 1;
}

/// The hypothesis that the callback must release an object that it is given.
std::optional<Hypothesis> with_release(const Api& api, const facts::Type& signature, Hypothesis handler) {
  for (const facts::Variable& given : signature.parameters) {
    const Base shape = api.shape(given.type);
    if (shape.base != Base::kStructure || shape.constant || shape.pointers > 1) continue;
    const Strings releasers = releasers_for(api, "", shape.name, false);
    if (releasers.empty()) continue;
    handler.kind = shape.name;
    handler.releaser = releasers[0];
    handler.evidence = fmt::format("is a callback, which gives what it gets to {}", releasers[0]);
    return handler;
  }
  return std::nullopt;
}

}  // namespace

std::optional<size_t> counted_buffer(const Api& api, const facts::Type& signature) {
  const std::vector<facts::Variable>& all = signature.parameters;
  for (size_t i = all.size(); i-- > 1;) {
    const Base buffer = api.shape(all[i - 1].type);
    // A pointer to void that comes first is mostly the caller's own, and in (length, buffer, length, buffer)
    // each length is the next one's.
    const bool callers_own =
        i == 1 && buffer.is(Base::kVoid, 1) && !buffer.constant && !ends_with_stream(api, all);
    const bool lengths_lead = i > 1 && i + 1 < all.size() && api.shape(all[i - 2].type).is(Base::kInteger) &&
                              api.shape(all[i + 1].type).is_bytes();
    if (buffer.is_bytes() && api.shape(all[i].type).is(Base::kInteger) && !callers_own && !lengths_lead) {
      const bool in_items = i > 1 && api.shape(all[i - 1].type).is(Base::kInteger);
      return in_items ? i - 2 : i - 1;
    }
  }
  return std::nullopt;
}

Hypotheses callbacks_for(const Api& api, const Place& place) {
  const facts::Type& signature = *place.shape.signature;
  const Hypothesis null = choice(program::null(), place.is_ever_null() ? Source::kClient : Source::kGuess,
                                 "may be NULL", place.is_ever_null());
  const Base result = api.shape(signature.result());
  // Nothing here can make what such a callback must hand back.
  if (result.pointers > 0 || result.is_object() || result.base == Base::kReal) return {null};
  // Nor can the executor be called with a structure or a real number.
  const auto is_unpassable = [&](const facts::Variable& one) {
    const Base given = api.shape(one.type);
    return given.is(Base::kStructure) || given.is(Base::kReal);
  };
  if (std::ranges::any_of(signature.parameters, is_unpassable)) return {null};
  const Expressions replies = replies_for(api, signature);
  Hypotheses all;
  for (const Expression& reply : replies)
    all.push_back(callback(Duty::kLook, reply, "is a callback, which reads what it gets"));
  for (Hypothesis& one : all) one.sure = true;
  if (const auto releasing = with_release(api, signature, all[0])) all.insert(all.begin() + 1, *releasing);
  all.push_back(callback(Duty::kNothing, replies[0], "is a callback, whose arguments are left alone"));
  if (result.is(Base::kVoid)) {
    const bool named = says(place.name, "escape") || says(place.owner, "escape");
    all.insert(named ? all.begin() : all.end(),
               callback(Duty::kEscape, {}, "is a callback that must not return"));
  }
  all.push_back(null);
  return all;
}

Hypotheses readers_for(const Api& api, const Place& place) {
  const facts::Type& signature = *place.shape.signature;
  const std::optional<size_t> buffer = counted_buffer(api, signature);
  if (!buffer || api.shape(signature.parameters[*buffer].type).constant ||
      api.shape(signature.result()).pointers > 0)
    return {};
  const bool tells_apart = std::ranges::any_of(signature.parameters, [&](const facts::Variable& one) {
    return api.shape(one.type).is(Base::kInteger, 1);
  });
  Hypotheses all;
  for (const Expression& reply : tells_apart ? Expressions{number(1), number(0)}
                                             : Expressions{program::variable("$"), number(0), number(1)})
    all.push_back(
        callback(Duty::kRead, reply, "is a callback that delivers the document", Source::kDeclaration));
  for (Hypothesis& one : all) one.sure = !says(place.name + "_" + place.type.base, "write");
  return all;
}

Hypothesis beside_reader(const Api& api, const Place& place) {
  const facts::Type& signature = *place.shape.signature;
  const std::string name = place.name + "_" + place.type.base;
  const auto numbers = std::ranges::count_if(
      signature.parameters, [&](const auto& one) { return api.shape(one.type).is_number(); });
  const Expression told = program::variable("$");
  if (!api.shape(signature.result()).is_number() || numbers + 1 != std::ssize(signature.parameters))
    return callback(Duty::kNothing, api.shape(signature.result()).is(Base::kVoid) ? Expression() : number(0),
                    "is idle");
  if (numbers == 1 && says(name, "unget")) return callback(Duty::kUnget, told, "takes a byte back");
  // A result too narrow for a position is a status.
  if (numbers > 0)
    return callback(Duty::kSeek, api.facts.types.size_of(signature.result()) == 8 ? told : number(0),
                    "seeks");
  if (says(name, "tell")) return callback(Duty::kTell, told, "tells the position");
  if (says(name, "length")) return callback(Duty::kLength, told, "tells the length");
  return callback(Duty::kNothing, number(says(name, "seek") ? 1 : 0), "is idle");
}

}  // namespace lorimer::contracts
