#include "write/rules/callbacks.h"

#include "learn/flow/names.h"
#include "prove/harness/routines.h"
#include "write/rules/success.h"

namespace lorimer::rules {
namespace {

using facts::Shape;
using facts::Variable;

class Stub {
 public:
  /// It is named after its type, or else after its `use`.
  Stub(const Cast& cast, const facts::Type& written, const std::string& use)
      : cast_(cast), type_(*cast.api.shape(written).signature) {
    routine.name =
        harness::kCallbackPrefix + join(flow::words_of(written.function ? use : written.base), "_");
    Strings list;
    for (Variable& parameter : type_.parameters) {
      if (parameter.name.empty()) parameter.name = fmt::format("argument{}", list.size() + 1);
      list.push_back(parameter.type.declare(parameter.name));
    }
    if (type_.variadic) list.emplace_back("...");
    routine.head =
        type_.result().declare(fmt::format("{}({})", routine.name, list.empty() ? "void" : join(list, ", ")));
  }

  const std::vector<Variable>& parameters() const { return type_.parameters; }
  Shape shape(size_t i) const { return cast_.api.shape(type_.parameters[i].type); }
  Shape result() const { return cast_.api.shape(type_.result()); }
  bool returns_a_size() const { return has_text(lower(type_.base), "size"); }

  /// The last buffer that an integer follows. A pointer that comes first is usually the caller's own.
  std::optional<size_t> counted_buffer() const {
    for (size_t i = parameters().size(); i-- > 1;) {
      if (shape(i - 1).is_bytes() && shape(i).is(Shape::kInteger) && may_be_length(i)) return i - 1;
    }
    return std::nullopt;
  }

  /// Whether the declaration leaves no doubt that the integer after `buffer`, which is not the first
  /// parameter, is its length.
  bool tells_length_of(size_t buffer) const {
    // In (length, buffer, length, buffer) it belongs to the next one.
    const bool lengths_lead = shape(buffer - 1).is(Shape::kInteger) && buffer + 2 < parameters().size() &&
                              shape(buffer + 2).is_bytes();
    return is_called_length(buffer + 1) && !lengths_lead;
  }

  void add(const std::string& code) { routine.body.push_back(plan::line(code)); }

  plan::Routine routine;

 private:
  bool is_unnamed(size_t i) const { return parameters()[i].name.starts_with("argument"); }

  bool is_called_length(size_t i) const {
    return is_unnamed(i) ? has_text(lower(parameters()[i].type.base), "size")
                         : flow::mentions(parameters()[i].name, flow::kLengthWords);
  }

  bool may_be_length(size_t i) const { return is_called_length(i) || (is_unnamed(i) && i > 1); }

  const Cast& cast_;
  facts::Type type_;
};

/// A structure that only callbacks ever see, and that a public function frees, is theirs to free.
std::string release_duty(const Cast& cast, const Variable& given) {
  const Shape shape = cast.api.shape(given.type);
  // A value that counts its references arrives with one.
  for (const stages::Document& document :
       shape.is(Shape::kStructure) ? cast.draft.documents : std::vector<stages::Document>()) {
    const std::vector<facts::Parameter>& taken = cast.function(document.label).parameters;
    if (document.label.releases && taken.size() == 1 && cast.api.shape(taken[0].type).name == shape.name &&
        cast.api.shape(taken[0].type).pointers == 0)
      return fmt::format("{}({});", document.label.name, given.name);
  }
  if (!shape.is(Shape::kStructure, 1) || shape.constant ||
      cast.api.facts.types.structures.count(shape.name) == 0)
    return "";
  for (const flow::Label& label : cast.workshop.labels.functions) {
    const facts::Function* function = cast.api.facts.find(label.name);
    if (function == nullptr || function->parameters.empty() || !flow::has_word(label.name, "free release"))
      continue;
    const facts::Parameter& last = function->parameters.back();
    if (cast.api.shape(last.type).name != shape.name || !last.is(facts::Use::kFreed) ||
        cast.api.objects.of(shape).sort != flow::Sort::kPlain)
      continue;
    if (function->parameters.size() == 1) return fmt::format("{}({});", label.name, given.name);
    const flow::Slot* context = cast.isf().subject();
    if (function->parameters.size() == 2 && context != nullptr &&
        context->object == label.parameters[0].object)
      return fmt::format("{}({}, {});", label.name, shared_name(cast, context->object), given.name);
  }
  return "";
}

}  // namespace

std::string shared_name(const Cast& cast, const std::string& object) {
  return "shared_" + cast.variable(object);
}

plan::Routine handler_for(const Cast& cast, const Place& place, const facts::Variable& callback) {
  Stub stub(cast, callback.type, place.function.name + "_" + callback.name);
  const std::optional<size_t> buffer = stub.counted_buffer();
  const std::string length = buffer ? stub.parameters()[*buffer + 1].name : "";
  if (buffer && *buffer > 0 && !place.plain && stub.tells_length_of(*buffer))
    stub.add(fmt::format("fuzz_look({}, {} > 0 ? {} : 0);", stub.parameters()[*buffer].name, length, length));
  for (const Variable& parameter : stub.parameters()) {
    if (const std::string duty = release_duty(cast, parameter); !duty.empty()) stub.add(duty);
  }
  if (stub.result().is(Shape::kVoid)) return stub.routine;

  const bool one_goes_on = one_means_success(cast.api.facts);
  if (buffer && stub.returns_a_size()) {
    stub.add(fmt::format("return {};", length));
  } else if (place.plain) {
    stub.add(one_goes_on ? "return 1;" : "return 0;");
  } else {
    stub.add(one_goes_on ? "return fuzz_reply(1, 0);" : "return fuzz_reply(0, 1);");
  }
  return stub.routine;
}

plan::Routine reader_for(const Cast& cast, const Place& place) {
  Stub stub(cast, place.parameter().type, place.function.name + "_" + place.parameter().name);
  const std::vector<Variable>& parameters = stub.parameters();
  std::string buffer;
  Strings factors;
  std::string count_out;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (stub.shape(i).is_bytes() && (factors.empty() || buffer.empty())) buffer = parameters[i].name;
    if (stub.shape(i).is(Shape::kInteger)) factors.push_back(parameters[i].name);
    if (stub.shape(i).is(Shape::kInteger, 1)) count_out = parameters[i].name;
  }
  const std::string read = fmt::format("fuzz_read({}, {})", buffer, join(factors, " * "));
  if (!count_out.empty()) {
    stub.add(fmt::format("*{} = {};", count_out, read));
    if (stub.result().is_number()) stub.add(one_means_success(cast.api.facts) ? "return 1;" : "return 0;");
  } else {
    stub.add((stub.result().is_number() ? "return " : "") + read + ";");
  }
  return stub.routine;
}

}  // namespace lorimer::rules
