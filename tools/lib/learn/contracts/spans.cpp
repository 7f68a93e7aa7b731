#include "learn/contracts/spans.h"

#include "learn/contracts/choices.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using traces::Value;

bool is_position(const Place& place) {
  return place.shape.is(facts::Shape::kByte, 1);
}

/// Whether that holds in most of the recorded calls.
bool mostly(const Place& one, const Place& other, bool (*holds)(const Value&, const Value&)) {
  const size_t calls = std::min(one.traced.size(), other.traced.size());
  size_t agreeing = 0;
  for (size_t i = 0; i < calls; ++i) agreeing += holds(one.traced[i], other.traced[i]) ? 1 : 0;
  return agreeing * 2 > calls;
}

bool is_same(const Value& one, const Value& other) {
  return one.is_pointer() && one.identity == other.identity;
}

/// At most a terminator follows the end.
bool is_ended_by(const Value& begin, const Value& end) {
  return begin.extent > 1 && end.is_pointer() && end.extent <= 1;
}

std::optional<Hypothesis> span_at(const Places& places, size_t index, bool is_unread) {
  const Place& begin = places[index];
  const Place& end = places[index + 1];
  if (!is_position(begin) || !is_position(end) || (begin.is(Use::kWritten) && !begin.shape.constant))
    return std::nullopt;
  const bool traced = mostly(begin, end, is_ended_by);
  const bool is_bound = end.is(Use::kCompared) || end.is(Use::kStored);
  const bool is_untouched = !end.is(Use::kRead) && !end.is(Use::kWritten);
  // In (position, block, size), the bound is the block's end, and not its start.
  const bool has_size =
      end.is(Use::kIndexed) && index + 2 < places.size() && places[index + 2].is(Use::kOffset);
  const bool flows = is_bound && is_untouched && begin.is(Use::kRead) && !has_size;
  const bool named = is_unread && says(end.name, "end");
  if (!(traced && (is_bound || is_untouched)) && !flows && !named) return std::nullopt;
  Hypothesis span = {.shape = Shape::kInput,
                     .source = traced  ? Source::kTrace
                               : flows ? Source::kFlow
                                       : Source::kName,
                     .evidence = fmt::format("is read up to `{}`", end.name),
                     .length = end.name,
                     .sure = true};
  for (size_t i = index + 2; i < places.size() && is_position(places[i]); ++i) {
    const Place* equal = mostly(begin, places[i], is_same) ? &begin
                         : mostly(end, places[i], is_same) ? &end
                                                           : nullptr;
    if (equal != nullptr)
      span.parts.push_back({.value = program::variable("$" + equal->name), .name = places[i].name});
  }
  return span;
}

}  // namespace

void pair_with_ends(const Places& places, bool is_unread, Contract& contract) {
  Strings settled;
  for (size_t i = 0; i + 1 < places.size(); ++i) {
    std::optional<Hypothesis> span =
        contains(settled, places[i].name) ? std::nullopt : span_at(places, i, is_unread);
    if (!span) continue;
    settled.push_back(span->length);
    // It gives back a position in the span, and no text.
    if (is_unread && contract.result->shape == Shape::kBytes)
      contract.result = {{choice({}, Source::kDeclaration, "", true)}};
    for (const Hypothesis& part : span->parts) settled.push_back(part.name);
    Hypotheses& as_data = contract.parameters[i].hypotheses;
    as_data.insert(as_data.begin(), *span);
    span->document = true;
    const auto opening = std::ranges::find(contract.openings, i, &Opening::parameter);
    Hypotheses& as_document =
        (opening == contract.openings.end() ? contract.openings.emplace_back(Opening{i}) : *opening)
            .claim.hypotheses;
    as_document.insert(as_document.begin(), *span);
  }
  std::erase_if(contract.openings,
                [&](const Opening& opening) { return contains(settled, places[opening.parameter].name); });
}

}  // namespace lorimer::contracts
