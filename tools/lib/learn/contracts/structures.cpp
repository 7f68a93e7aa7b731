#include "learn/contracts/structures.h"

#include "learn/contracts/lexicon.h"
#include "learn/contracts/ownership.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using Base = facts::Shape;

/// Where the library writes more fields than this, a pointer and a length are a part of its state.
constexpr long kMostFieldsOfACarrier = 16;
/// The same, where it has no buffer for output either.
constexpr size_t kMostFieldsOfASlice = 4;
constexpr size_t kFewestSettings = 3;

Hypothesis named(Hypothesis part, const std::string& name) {
  part.name = name;
  return part;
}

bool has_maker(const Api& api, const std::string& kind) {
  return std::ranges::any_of(api.functions(), [&](const facts::Function* function) {
    return api.kind_of(function->result) == kind ||
           std::ranges::any_of(function->parameters, [&](const facts::Parameter& parameter) {
             const Base shape = api.shape(parameter.type);
             return shape.is_object() && shape.name == kind &&
                    (!shape.constant || parameter.output.allocated) &&
                    (shape.pointers == 2 || parameter.is(Use::kWritten));
           });
  });
}

bool is_allocated(const Api& api, const std::string& kind) {
  return std::ranges::any_of(api.facts.functions, [&](const facts::Function& function) {
    return api.kind_of(function.result) == kind && function.returns.allocated;
  });
}

/// A field that points to a table of handlers, which a function of the library fills with its defaults.
Hypotheses default_handlers(const Api& api, const Place& field) {
  for (const facts::Function& filler : api.facts.functions) {
    if (filler.parameters.size() != 1 || api.kind_of(filler.result) != field.shape.name ||
        api.kind_of(filler.parameters[0].type) != field.shape.name || !filler.returns.parameters.contains(0))
      continue;
    const Expression size = {.form = program::Form::kSizeOf, .type = api.facts.types.pointee(field.type)};
    Hypotheses parts = {
        {.value = program::call(filler.name, {program::call("fuzz_zeroed", {size})}), .name = field.name}};
    for (const Place& hook : api.fields_of(field)) {
      const bool escapes = says(hook.name, "escape");
      if (hook.shape.base == Base::kFunction && (escapes || says(hook.name, "write")))
        parts.push_back({.shape = Shape::kCallback,
                         .duty = escapes ? Duty::kEscape : Duty::kNothing,
                         .name = field.name + "." + hook.name});
    }
    return parts.size() > 1 ? parts : Hypotheses();
  }
  return {};
}

/// What must stand in a structure before the library sets it up.
Hypotheses first_fields(const Api& api, const Place& place) {
  Hypotheses parts;
  for (const Place& field : api.fields_of(place)) {
    if (field.shape.is(Base::kStructure, 1)) append(parts, default_handlers(api, field));
    if (!field.shape.is_number()) continue;
    Expressions values = clients_numbers(api, field);
    const bool steady = values.size() == 1 && !values[0].name.empty() && field.equal_to.size() < 2;
    if (field.equal_to.size() == 1 && !field.is(Use::kWritten))
      values.push_back(constant_in(api, field.equal_to[0]));
    if (!values.empty() && values.back() && ((steady && !field.traced.empty()) || says(field.name, "fixed")))
      parts.push_back({.value = values.back(), .name = field.name});
  }
  return parts;
}

/// Bytes that stay NULL have no length.
void drop_idle_lengths(const Api& api, const Places& fields, Hypothesis& bundle) {
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!fields[i].shape.is_bytes() ||
        std::ranges::count(bundle.parts, fields[i].name, &Hypothesis::name) > 0)
      continue;
    const Hypotheses data = inputs_for(api, fields, i);
    const auto counted =
        std::ranges::find_if(data, [](const Hypothesis& one) { return !one.length.empty(); });
    if (counted != data.end() && counted->sure)
      std::erase_if(bundle.parts, [&](const Hypothesis& part) { return part.name == counted->length; });
  }
}

/// A number that clients keep equal to the length of the bytes, such as a count of letters, stays so.
void describe_the_bytes(const Places& fields, Hypothesis& bundle) {
  const auto bytes = std::ranges::find(bundle.parts, Shape::kInput, &Hypothesis::shape);
  if (bytes == bundle.parts.end() || bytes->length.empty() || !is_packet(fields)) return;
  const Place& length = *std::ranges::find(fields, bytes->length, &Place::name);
  for (Hypothesis& part : bundle.parts) {
    const Place& field = *std::ranges::find(fields, part.name, &Place::name);
    if (&field != &length && field.shape.is(Base::kInteger) && !field.traced.empty() &&
        field.traced[0].number > 1 && field.traced[0].number == length.traced[0].number)
      part.value = program::variable("$" + length.name);
  }
}

/// Bytes that have a length may be scanned for a zero all the same. Nothing if none are.
std::optional<Hypothesis> with_terminators(const Places& fields, Hypothesis bundle) {
  bool any = false;
  for (Hypothesis& part : bundle.parts) {
    if (part.shape != Shape::kInput || part.spare > 0 ||
        !std::ranges::find(fields, part.name, &Place::name)->is(Use::kScannedForZero))
      continue;
    part.spare = 1;
    any = true;
  }
  bundle.evidence += ", and text with a terminator";
  return any ? std::optional(bundle) : std::nullopt;
}

/// Its fields as widely as they may vary, as clients set them, and as zeros.
Hypotheses bundles_for(const Api& api, const Place& place) {
  const Places fields = api.fields_of(place);
  Hypothesis zeros = {
      .shape = Shape::kStructure, .evidence = "is a structure of zeros", .kind = place.shape.name};
  Hypothesis wide = zeros;
  wide.evidence = "holds settings";
  Hypothesis narrow = wide;
  narrow.evidence = "holds what clients put there";
  narrow.source = Source::kClient;
  for (size_t i = 0; i < fields.size(); ++i) {
    const Place& field = fields[i];
    if (field.shape.base == Base::kFunction) {
      for (Hypothesis* bundle : {&wide, &narrow})
        bundle->parts.push_back(named(callbacks_for(api, field)[0], field.name));
    } else if (field.shape.is_bytes() && field.is(Use::kRead) && !field.is_always_null()) {
      const Hypotheses data = inputs_for(api, fields, i);
      if (!data.empty() && data[0].shape == Shape::kInput && data[0].sure)
        wide.parts.push_back(named(data[0], field.name));
    } else if (field.shape.is_number() && is_setting(api, field)) {
      Place zeroed = field;
      if (zeroed.traced.empty())
        zeroed.written.insert(zeroed.written.begin(), zeroed.written.size() + 1, "0");
      wide.parts.push_back(
          named(numbers_for(api, says(field.name, "fixed") ? field : zeroed)[0], field.name));
      if (const Expressions passed = clients_numbers(api, field); !passed.empty() && !field.traced.empty())
        narrow.parts.push_back({.value = passed[0], .name = field.name});
    }
  }
  describe_the_bytes(fields, wide);
  for (Hypothesis* bundle : {&wide, &narrow}) drop_idle_lengths(api, fields, *bundle);
  Hypotheses all;
  if (!wide.parts.empty()) all.push_back(wide);
  if (const std::optional<Hypothesis> terminated = with_terminators(fields, wide)) all.push_back(*terminated);
  if (!narrow.parts.empty()) all.push_back(narrow);
  all.push_back(zeros);
  return all;
}

/// Settings that a call may also write to. Clients fill in several numbers, which mostly depend on one
/// another and on the data, so only flags and enumerations vary.
std::optional<Hypothesis> amended_settings(const Api& api, const Place& place) {
  Hypothesis settings = {.shape = Shape::kStructure,
                         .source = Source::kTrace,
                         .evidence = "holds what clients put there, with any flags",
                         .kind = place.shape.name};
  for (const Place& field : api.fields_of(place)) {
    if (field.traced.empty() || field.traced[0].number == 0 || !field.shape.is_number()) continue;
    const Expression seen = program::number(field.traced[0].number);
    const Hypothesis widest = numbers_for(api, field)[0];
    const bool is_free = widest.sure && (field.shape.base == Base::kEnum || field.masked_with.size() > 2);
    settings.parts.push_back({.value = is_free ? one_of({seen, widest.value}) : seen, .name = field.name});
  }
  return settings.parts.size() < kFewestSettings ? std::nullopt : std::optional(settings);
}

Hypothesis product_of(const Api& api, const Place& place, const std::string& how) {
  return {.shape = Shape::kProduct,
          .evidence = fmt::format("{} a {}", how, api.facts.types.display_name(place.shape.name)),
          .kind = place.shape.name,
          .sure = true};
}

bool allocates_by_callback(const Api& api, const Place& place) {
  return std::ranges::any_of(api.fields_of(place), [&](const Place& field) {
    return field.shape.base == Base::kFunction && api.shape(field.shape.signature->result()).pointers > 0;
  });
}

}  // namespace

Hypotheses objects_for(const Api& api, const facts::Function& function, const Place& place, size_t position) {
  const Hypotheses given = kept_or_taken(api, function, position);
  Hypotheses all;
  if (place.shape.pointers == 2) {
    if (!place.is(Use::kIndexed)) all = given;
    if (!place.is(Use::kWritten)) return all;
    Hypotheses made = owned_or_lent(api, function, product_of(api, place, "gets"), place.output, false);
    if (!frees(api, function, position)) return made;
    // It may free what it has half built, or clear the pointer to what it frees.
    const bool builds = place.output.allocated || api.usage.introduces(function.name, position);
    all.insert(builds ? all.begin() : all.end(), made.begin(), made.end());
    return all;
  }
  if (const Expressions globals = globals_for(api, place); !globals.empty())
    all.push_back(choice(one_of(globals), Source::kDeclaration, "is one of the library's own objects", true));
  if (has_maker(api, place.shape.name)) append(all, given);
  if (!api.has_fields(place.shape.name)) return all;

  const bool filled = place.shape.pointers == 1 && !place.shape.constant && place.is(Use::kWritten);
  const bool on_heap = std::ranges::count(place.traced, traces::Kind::kLibraryHeap, &traces::Value::kind) > 0;
  if (filled && !on_heap && !frees(api, function, position)) {
    Hypothesis made = product_of(api, place, "is set up as");
    made.parts = first_fields(api, place);
    const Hypotheses fresh = owned_or_lent(api, function, made, place.output, true);
    const bool known = !place.traced.empty() || !api.usage.makers(function.name).empty();
    const bool guessed = !is_allocated(api, place.shape.name) &&
                         (position > 0 ? !place.is(Use::kRead) : says(function.name, "creating"));
    const bool first = api.usage.introduces(function.name, position) || (guessed && !known);
    all.insert(first ? all.begin() : all.end(), fresh.begin(), fresh.end());
  }
  const bool is_amended = filled && !on_heap && position > 0 && place.is(Use::kRead) &&
                          api.usage.introduces(function.name, position);
  if (const auto settings = is_amended ? amended_settings(api, place) : std::nullopt)
    all.insert(all.begin(), *settings);
  if (filled || on_heap || allocates_by_callback(api, place)) return all;
  const Hypotheses bundles = bundles_for(api, place);
  const bool is_ready_made =
      std::ranges::count(place.traced, "", &traces::Value::global) * 2 < std::ssize(place.traced);
  all.insert(api.usage.introduces(function.name, position) && !is_ready_made ? all.begin() : all.end(),
             bundles.begin(), bundles.end());
  return all;
}

Hypotheses carriers_for(const Api& api, const Place& place, const Hypotheses& otherwise) {
  const Places fields = api.fields_of(place);
  Hypotheses all;
  const bool is_small = std::ssize(fields) <= kMostFieldsOfACarrier;
  const auto is_written = [](const Place& field) { return field.is(Use::kWritten); };
  if (std::ranges::count_if(fields, is_written) > kMostFieldsOfACarrier || place.shape.pointers > 1 ||
      otherwise.empty())
    return all;
  const CallGraph::Nodes nodes = api.graph.reach({place.owner});
  for (size_t i = 0; i < fields.size() && all.empty(); ++i) {
    const Place& field = fields[i];
    Hypotheses parts;
    if (is_small && field.shape.base == Base::kFunction && !readers_for(api, field).empty() &&
        !allocates_by_callback(api, place)) {
      for (const Place& other : fields) {
        if (other.shape.base == Base::kFunction)
          parts.push_back(
              named(&other == &field ? readers_for(api, field)[0] : beside_reader(api, other), other.name));
        if (&other == &field) parts.back().document = true;
      }
    }
    const auto reads = [&](int node) {
      return api.graph.code(node).reads.contains(place.shape.name + "." + field.name);
    };
    const Hypotheses data = field.shape.is_bytes() && std::ranges::any_of(nodes, reads)
                                ? inputs_for(api, fields, i)
                                : Hypotheses();
    const auto counted =
        std::ranges::find_if(data, [](const auto& one) { return one.sure && !one.length.empty(); });
    if (counted != data.end()) {
      parts.emplace_back(named(*counted, field.name)).document = true;
      // A stream has a second buffer, for its output.
      for (size_t j = i + 1; j < fields.size() && parts.size() == 1 && !place.shape.constant; ++j) {
        const Hypotheses room =
            fields[j].shape.is(Base::kByte, 1) ? outputs_for(api, fields, j) : Hypotheses();
        if (!room.empty() && room[0].sure && room[0].length != counted->length)
          parts.push_back(named(room[0], fields[j].name));
      }
    }
    if (parts.empty()) continue;
    const bool is_state =
        otherwise[0].shape == Shape::kHandle && !place.shape.constant && counted != data.end();
    const bool is_slice = (fields.size() <= kMostFieldsOfASlice || (is_small && is_packet(fields))) &&
                          (place.shape.constant || !place.is(Use::kWritten));
    if (counted != data.end() && !is_slice && (!is_state || parts.size() == 1)) continue;
    all.push_back({.shape = is_state && !is_slice ? Shape::kHandle : Shape::kStructure,
                   .source = Source::kFlow,
                   .evidence = fmt::format("carries the document in `{}`", field.name),
                   .kind = place.shape.name,
                   .parts = parts});
  }
  return all;
}

}  // namespace lorimer::contracts
