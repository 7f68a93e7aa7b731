#include "learn/flow/objects.h"

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

using facts::Shape;
using facts::Use;

struct Sightings {
  Shape shape;
  bool handed_out = false;
  bool initialized = false;
  bool plainly_initialized = false;
  bool torn_down = false;
  int leads = 0;
};

std::optional<StreamFields> stream_fields(const std::vector<facts::Variable>& fields,
                                          const facts::Types& types) {
  StreamFields found;
  for (const auto& [name, type, offset, bit_field] : fields) {
    const Shape shape = types.shape_of(type);
    const bool counts =
        shape.is_number() && mentions(name, "avail size len left") && !has_word(name, "total");
    const bool inward = has_word(name, "in input src source");
    if ((!inward && !has_word(name, "out output dst dest")) || (!counts && !shape.is_bytes())) continue;
    std::string& slot =
        inward ? (counts ? found.input_length : found.input) : (counts ? found.output_length : found.output);
    if (slot.empty()) slot = name;
  }
  const bool whole = !found.input.empty() && !found.input_length.empty() && !found.output.empty() &&
                     !found.output_length.empty();
  return whole ? std::optional(found) : std::nullopt;
}

void look_at(const facts::Function& function, const facts::Types& types,
             std::map<std::string, Sightings>& seen) {
  if (const Shape result = types.shape_of(function.result); result.is_object()) {
    Sightings& object = seen.try_emplace(result.name, Sightings{result}).first->second;
    object.handed_out |=
        result.pointers == 0 || function.returns.allocated || function.returns.parameters.empty();
  }
  for (const facts::Parameter& parameter : function.parameters) {
    const Shape shape = types.shape_of(parameter.type);
    if (!shape.is_object()) continue;
    Sightings& object = seen.try_emplace(shape.name, Sightings{shape}).first->second;
    object.handed_out |= shape.pointers == 2 && parameter.is(Use::kWritten) && parameter.output.allocated;
    if (shape.pointers != 1 || shape.constant || &parameter != function.parameters.data()) continue;
    ++object.leads;
    const bool files_something = mentions(function.name, "add append insert set update");
    object.initialized |=
        mentions(function.name, kCreating) && !files_something && parameter.is(Use::kWritten);
    object.plainly_initialized |= mentions(function.name, "init create") && parameter.is(Use::kWritten);
    object.torn_down |=
        function.parameters.size() == 1 && mentions(function.name, kReleasing) && !parameter.is(Use::kFreed);
  }
}

}  // namespace

Objects::Objects(const facts::Facts& facts) {
  const facts::Types& types = facts.types;
  std::map<std::string, Sightings> seen;
  for (const facts::Function& function : facts.functions) look_at(function, types, seen);
  std::set<std::string> allocated;
  for (const facts::Function& function : facts.functions) {
    if (function.returns.allocated && !function.result_stored)
      allocated.insert(types.shape_of(function.result).name);
  }
  for (const auto& [key, sightings] : seen) {
    Object& object = objects_[key];
    object.name = sightings.shape.base == Shape::kOpaque ? key : types.display_name(key);
    object.has_initializer = sightings.initialized;
    object.has_plain_initializer = sightings.plainly_initialized;
    const auto fields = types.structures.find(key);
    if (fields == types.structures.end()) continue;
    const bool set_up_in_place = sightings.torn_down || (sightings.initialized && sightings.leads > 1);
    if (set_up_in_place && (!sightings.handed_out || (sightings.initialized && !allocated.contains(key)))) {
      object.sort = Sort::kState;
    } else if (!sightings.handed_out) {
      object.sort = Sort::kPlain;
    }
    object.stream = stream_fields(fields->second, types);
    object.has_callbacks = std::ranges::any_of(fields->second, [&](const facts::Variable& field) {
      return types.shape_of(field.type).base == Shape::kFunction;
    });
  }
}

}  // namespace lorimer::flow
