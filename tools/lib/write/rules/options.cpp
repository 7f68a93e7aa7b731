#include "write/rules/options.h"

#include "learn/flow/names.h"
#include "write/rules/callbacks.h"

namespace lorimer::rules {
namespace {

using facts::Shape;
using facts::Use;

void fill_fields(const Cast& cast, const Place& place, const std::string& structure, const std::string& path,
                 plan::Steps& steps, std::vector<plan::Routine>& routines) {
  const auto fields = cast.api.facts.types.structures.find(structure);
  if (fields == cast.api.facts.types.structures.end() || structure.starts_with("union")) return;
  for (const facts::Variable& field : fields->second) {
    const Shape shape = cast.api.shape(field.type);
    if (shape.is(Shape::kStructure))
      fill_fields(cast, place, shape.name, path + field.name + ".", steps, routines);
    const std::string value = shape.base == Shape::kFunction
                                  ? routines.emplace_back(handler_for(cast, place, field)).name
                              : place.plain ? ""
                                            : setting_for(cast.api, field);
    if (!value.empty()) steps.push_back(plan::line(fmt::format("{}{} = {};", path, field.name, value)));
  }
}

}  // namespace

std::string options_for(const Cast& cast, const Place& place, std::vector<plan::Routine>& routines) {
  const facts::Parameter& parameter = place.parameter();
  const Shape shape = cast.api.shape(parameter.type);
  facts::Type type = shape.pointers == 0 ? parameter.type : cast.api.facts.types.pointee(parameter.type);
  type.constant = false;
  const std::string zeroed = fmt::format("fuzz_zeroed(sizeof({}))", type.declare());

  plan::Steps fields;
  if (shape.constant || !parameter.is(Use::kWritten))
    fill_fields(cast, place, shape.name, "options->", fields, routines);
  if (fields.empty()) return shape.pointers == 0 ? fmt::format("({}){{0}}", type.declare()) : zeroed;
  const std::string name = "choose_" + lower(cast.api.facts.types.display_name(shape.name));
  fields.insert(fields.begin(), plan::line(fmt::format("{} = {};", type.declare("*options"), zeroed)));
  fields.push_back(plan::line("return options;"));
  routines.push_back({.name = name, .head = type.declare("*" + name + "(void)"), .body = fields});
  return (shape.pointers == 0 ? "*" : "") + name + "()";
}

plan::Steps tune_fields(const Cast& cast, const std::string& object) {
  const Shape shape = cast.api.shape(cast.type(object));
  const auto fields = cast.api.facts.types.structures.find(shape.name);
  if (fields == cast.api.facts.types.structures.end() ||
      cast.api.objects.of(shape).sort != flow::Sort::kState)
    return {};
  plan::Steps steps;
  for (const facts::Variable& field : fields->second) {
    const Strings assigned = cast.api.examples.constants_for(field.name);
    if (assigned.empty()) continue;
    const bool typed =
        cast.api.shape(field.type).is(Shape::kEnum) || has_text(lower(field.type.base), "bool");
    const bool named_alike = flow::has_word(assigned[0], join(flow::words_of(field.name), " "));
    const std::string value = typed || named_alike ? setting_for(cast.api, field) : "";
    if (value.empty()) continue;
    steps.push_back(plan::when(
        "fuzz_flag()", {plan::line(fmt::format("{}->{} = {};", cast.variable(object), field.name, value))}));
  }
  return steps;
}

}  // namespace lorimer::rules
