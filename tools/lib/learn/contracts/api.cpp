#include "learn/contracts/api.h"

#include "base/letters.h"

namespace lorimer::contracts {
namespace {

bool spells_null(const std::string& text) {
  return text == "NULL" || text == "0";
}

/// Placeholders and printed C refer to parameters by name.
facts::Facts with_names(facts::Facts facts) {
  for (facts::Function& function : facts.functions) {
    for (size_t i = 0; i < function.parameters.size(); ++i) {
      if (function.parameters[i].name.empty()) function.parameters[i].name = fmt::format("argument{}", i + 1);
    }
  }
  return facts;
}

/// Empty if the parameter has none.
std::string default_of(const facts::Function& function, size_t position) {
  for (const facts::Argument& argument :
       function.native ? function.native->arguments : std::vector<facts::Argument>()) {
    if (position < argument.width()) return argument.usual;
    position -= argument.width();
  }
  return "";
}

Strings assigned_to(const facts::Facts& facts, const std::string& field) {
  Strings values;
  for (const facts::Client& client : facts.clients) {
    if (const auto found = client.assigned.find(field); found != client.assigned.end())
      values.push_back(found->second);
  }
  return values;
}

facts::Parameter uses_of(const facts::Facts& facts, const std::string& kind, const facts::Variable& field) {
  const auto known = facts.field_uses.find(kind + "." + field.name);
  facts::Parameter uses = known == facts.field_uses.end() ? facts::Parameter() : known->second;
  uses.name = field.name;
  uses.type = field.type;
  return uses;
}

}  // namespace

bool Place::is_always_null() const {
  if (traced.empty()) return !written.empty() && std::ranges::all_of(written, spells_null);
  return std::ranges::count(traced, traces::Kind::kNull, &traces::Value::kind) == std::ssize(traced);
}

bool Place::is_ever_one_variable() const {
  return std::ranges::any_of(
      written, [](const std::string& text) { return text.starts_with('&') && is_plain(text.substr(1)); });
}

bool Place::is_ever_null() const {
  return std::ranges::any_of(written, spells_null) ||
         std::ranges::count(traced, traces::Kind::kNull, &traces::Value::kind) > 0;
}

bool is_packet(const Places& fields) {
  return std::ranges::count_if(fields, [](const Place& field) { return !field.shape.is_number(); }) == 1;
}

Api::Api(const project::Layout& layout)
    : Api(facts::load_facts(layout.facts()), traces::load_traces(layout.traces()),
          project::load_project(layout), layout.recorded()) {}

Api::Api(facts::Facts known, const traces::Traces& traces, project::Project about, Path documents)
    : facts(with_names(std::move(known))),
      project(std::move(about)),
      graph(facts),
      usage(facts, traces),
      recorded(std::move(documents)) {
  std::map<std::string, facts::Type> pointers;
  for (const facts::Function& function : facts.functions) {
    functions_.push_back(&function);
    by_name_[function.name] = {&function, graph.branches(graph.reach({function.name}))};
    for (const facts::Parameter& parameter : function.parameters) {
      const facts::Shape given = shape(parameter.type);
      if (given.is(facts::Shape::kStructure, 1) && (!given.constant || !pointers.contains(given.name)))
        pointers[given.name] = parameter.type;
    }
  }
  for (const auto& [kind, pointer] : pointers) {
    if (has_fields(kind) && !kind.starts_with("union") && !project.application) add_accessors(kind, pointer);
  }
  std::erase_if(accessors_, [&](const facts::Function& getter) {
    return getter.parameters.size() == 1 && !pointers.contains(kind_of(getter.result));
  });
  for (const facts::Function& accessor : accessors_) {
    functions_.push_back(&accessor);
    by_name_[accessor.name] = {&accessor, 0};
  }
}

void Api::add_accessors(const std::string& kind, const facts::Type& pointer) {
  for (const facts::Variable& field : facts.types.structures.at(kind)) {
    const facts::Shape held = shape(field.type);
    facts::Function accessor = {.name = facts.types.display_name(kind) + "." + field.name,
                                .result = field.type,
                                .parameters = {{"object", pointer}},
                                .member = field.name};
    if (held.is(facts::Shape::kStructure, 1) && !field.type.array) accessors_.push_back(accessor);
    const auto is_constant = [&](const std::string& text) { return facts.value_of(text).has_value(); };
    if (!held.is_number() || field.bit_field || shape(pointer).constant ||
        std::ranges::none_of(assigned_to(facts, field.name), is_constant))
      continue;
    accessor.name += "=";
    accessor.result = {"void"};
    accessor.parameters[0].uses = {facts::Use::kWritten};
    accessor.parameters.push_back(uses_of(facts, kind, field));
    accessors_.push_back(accessor);
  }
}

const facts::Function* Api::find(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second.first;
}

std::string Api::kind_of(const facts::Type& type) const {
  const facts::Shape found = shape(type);
  return found.is_object() ? found.name : "";
}

Places Api::parameters_of(const facts::Function& function) const {
  Places places;
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    Place& place =
        places.emplace_back(Place{function.parameters[i], function.name, shape(function.parameters[i].type)});
    for (const traces::Call& call : usage.calls(function.name))
      place.traced.push_back(i < call.arguments.size() ? call.arguments[i] : traces::Value());
    for (const facts::ClientCall* site : usage.sites(function.name)) {
      if (i < site->arguments.size()) place.written.push_back(site->arguments[i]);
    }
    if (const std::string usual = default_of(function, i); !usual.empty() && !place.shape.is_object())
      place.written.push_back(usual);
    if (i == 1 && is_accessor(function.name)) place.written = assigned_to(facts, function.member);
  }
  return places;
}

Places Api::fields_of(const Place& structure) const {
  Places places;
  const std::string& kind = structure.shape.name;
  if (!has_fields(kind) || kind.starts_with("union")) return places;
  for (const facts::Variable& field : facts.types.structures.at(kind)) {
    if (field.bit_field || field.type.array || field.name.empty()) continue;
    Place place = {uses_of(facts, kind, field), structure.owner, shape(field.type)};
    place.written = assigned_to(facts, field.name);
    for (const traces::Value& whole : structure.traced) {
      const traces::Value* part = part_of(whole.before, field.name);
      const traces::Kind zero = place.shape.pointers > 0 ? traces::Kind::kNull : traces::Kind::kNumber;
      if (whole.is_pointer()) place.traced.push_back(part != nullptr ? *part : traces::Value{.kind = zero});
    }
    if (!place.shape.is(facts::Shape::kStructure)) {
      places.push_back(std::move(place));
      continue;
    }
    for (Place& inner : fields_of(place))
      places.emplace_back(std::move(inner)).name.insert(0, field.name + ".");
  }
  return places;
}

bool is_query(const Api& api, const facts::Function& function) {
  const auto is_object = [&](const facts::Parameter& one) { return api.shape(one.type).is_object(); };
  return function.native && function.native->way != facts::Way::kConstructor &&
         std::ranges::any_of(
             function.parameters,
             [&](const auto& one) { return is_object(one) && !one.is(facts::Use::kWritten); }) &&
         (function.native->has_object() ? !function.parameters[0].is(facts::Use::kWritten)
                                        : only_reads(api, function));
}

bool only_reads(const Api& api, const facts::Function& function) {
  return std::ranges::all_of(function.parameters, [&](const facts::Parameter& parameter) {
    const facts::Shape shape = api.shape(parameter.type);
    const auto changes = [](const std::set<facts::Use>& uses) {
      return uses.contains(facts::Use::kWritten) || uses.contains(facts::Use::kFreed);
    };
    return !shape.is_object() || shape.constant ||
           !(changes(parameter.uses) || changes(parameter.member_uses) || changes(parameter.pointee_uses));
  });
}

}  // namespace lorimer::contracts
