#include "learn/facts/expressions.h"

#include "learn/facts/libc.h"
#include "learn/facts/tokens.h"

namespace lorimer::facts {
namespace {

void note_token(Node literal, Code& code) {
  if (const std::string token = token_in(literal); !token.empty()) code.tokens.insert(token);
}

// Bounds the work on expressions with very many terms.
constexpr size_t kMostValues = 8;

Values inexact(Values values) {
  values.resize(std::min(values.size(), kMostValues));
  for (Value& value : values) value.exact = false;
  return values;
}

Operand either(Operand first, const Operand& second) {
  if (first.values.size() < kMostValues) append(first.values, second.values);
  if (first.shape.pointers == 0 && second.shape.pointers > 0) first.shape = second.shape;
  return first;
}

bool is_zero(Node expression) {
  const Node bare = expression.bare();
  return bare.text() == "'\\0'" || bare.is("null") ||
         (bare.is("number_literal") && literal_value(bare.text()) == 0);
}

/// The public constants that a mask is made of.
Strings flags_in(const Unit& unit, Node mask) {
  if (const std::string name = unit.constant_name(mask); !name.empty()) return {name};
  if (!mask.bare()["operator"].is("|")) return {};
  Strings names = flags_in(unit, mask.bare()["left"]);
  append(names, flags_in(unit, mask.bare()["right"]));
  return names;
}

}  // namespace

SlotId ExpressionReader::add_slot() {
  return body_.slots.emplace_back(graph_.add_slot());
}

SlotId ExpressionReader::declare(const Variable& variable) {
  const SlotId slot = add_slot();
  Shape shape = unit_.types.shape_of(variable.type);
  shape.signature = nullptr;
  locals_[variable.name] = {slot, shape, variable.type.array};
  return slot;
}

Operand ExpressionReader::evaluate(Node expression) {
  const std::string_view kind = expression.kind();
  if (kind == "identifier") return identifier(expression);
  if (kind == "number_literal" || kind == "true" || kind == "false") return constant(expression);
  if (kind == "field_expression" || kind == "subscript_expression") return place(expression, Access::kLoad);
  if (kind == "binary_expression")
    return unit_.constant_name(expression).empty() ? binary(expression) : constant(expression);
  if (kind == "assignment_expression") return assignment(expression);
  if (kind == "call_expression") return call(expression);
  if (kind == "sizeof_expression" || kind == "char_literal") return {};
  if (kind == "pointer_expression") {
    return expression["operator"].is("&") ? address(expression["argument"])
                                          : place(expression, Access::kLoad);
  }
  if (kind == "cast_expression") {
    Operand operand = evaluate(expression["value"]);
    for (const Declared& type : read_declaration(expression["type"], unit_.types)) {
      operand.shape = unit_.types.shape_of(type.variable.type);
    }
    return operand;
  }
  if (kind == "update_expression") {
    Operand operand = evaluate(expression["argument"]);
    if (operand.shape.pointers > 0) graph_.use(operand.values, bit(Use::kIndexed));
    store(expression["argument"], {});
    return operand;
  }
  if (kind == "unary_expression") {
    if (literal_value(expression.text())) return constant(expression);
    if (!expression["operator"].is("!")) return {inexact(evaluate(expression["argument"]).values)};
    test(expression["argument"]);
    return {};
  }
  if (kind == "conditional_expression") {
    test(expression["condition"]);
    return either(evaluate(expression["consequence"]), evaluate(expression["alternative"]));
  }
  if (kind == "string_literal") {
    note_token(expression, code_);
    const SlotId slot = add_slot();
    graph_[slot].origins.borrowed = true;
    return {{{slot}}, {.base = Shape::kByte, .pointers = 1}};
  }
  if (kind == "compound_statement") {
    read_statement(expression);
    return {};
  }
  Operand last;
  for (const Node child : expression.children()) last = evaluate(child);
  return last;
}

void ExpressionReader::test(Node condition) {
  ++code_.branches;
  const Operand operand = evaluate(condition);
  graph_.use(operand.values, bit(Use::kTested));
  for (const Value& value : operand.values) {
    if (value.depth == kPointee && operand.shape.is(Shape::kByte))
      graph_.use({{value.slot}}, bit(Use::kScannedForZero));
  }
}

void ExpressionReader::compare(const Operand& operand, Node other, bool for_equality) {
  for (const std::string& token : for_equality ? magic_tokens(other) : Strings()) code_.tokens.insert(token);
  if (operand.values.empty()) return;
  const bool with_zero = for_equality && is_zero(other);
  graph_.use(operand.values, bit(with_zero ? Use::kTested : Use::kCompared));
  const std::string name = for_equality ? unit_.constant_name(other) : "";
  const std::optional<long> bound = literal_value(other.text());
  for (const Value& value : operand.values) {
    if (value.depth > kMember) continue;
    Slot& slot = graph_[value.slot];
    ++slot.comparisons.at(value.depth);
    if (value.depth == kPointee && with_zero && operand.shape.is(Shape::kByte)) {
      slot.uses[kSelf] |= bit(Use::kScannedForZero);
    }
    if (value.depth != kSelf || !value.exact) continue;
    if (!name.empty()) slot.equal_to.insert(name);
    if (bound) slot.bounds.insert(*bound);
  }
}

void ExpressionReader::initialize(SlotId destination, const Shape& shape, Node initializer) {
  if (!initializer.is("initializer_list")) return graph_.flow(evaluate(initializer).values, destination);
  if (shape.is(Shape::kByte, 1)) return note_token(initializer, code_);
  if (shape.base == Shape::kInteger || shape.base == Shape::kByte || shape.base == Shape::kReal) {
    if (shape.pointers < 2) return;
  }
  const auto structure = unit_.types.structures.find(shape.name);
  const bool has_fields = shape.pointers == 0 && structure != unit_.types.structures.end();
  size_t position = 0;
  for (const Node item : initializer.children()) {
    const bool designated = item.is("initializer_pair");
    const Node value = designated ? item["value"] : item;
    if (value.is("number_literal")) {
      ++position;
    } else if (!has_fields) {
      Shape element = shape;
      element.pointers = std::max(0, shape.pointers - 1);
      initialize(destination, element, value);
    } else if (const Variable* field =
                   designated ? unit_.types.field(shape.name, item["designator"].text().substr(1))
                   : position < structure->second.size() ? &structure->second[position++]
                                                         : nullptr) {
      initialize(graph_.shared_slot(shape.name + "." + field->name), unit_.types.shape_of(field->type),
                 value);
    }
  }
}

Operand ExpressionReader::place(Node expression, Access access) {
  if (expression.is("field_expression")) return member(expression, access);
  if (expression.is("subscript_expression"))
    return element(expression["argument"], expression["index"], access);
  if (expression.is("pointer_expression") && expression["operator"].is("*")) {
    return element(expression["argument"], {}, access);
  }
  const bool wrapped = expression.is("parenthesized_expression") && !expression.children().empty();
  return wrapped ? place(expression.children().back(), access) : evaluate(expression);
}

Operand ExpressionReader::identifier(Node name) {
  const std::string text(name.text());
  if (const auto local = locals_.find(text); local != locals_.end()) {
    return {{{local->second.slot}}, local->second.shape};
  }
  const auto global = unit_.globals.find(text);
  if (global == unit_.globals.end()) {
    if (text == "stdout" || text == "stdin") code_.calls.insert(text);
    if (!is_known_outside(text)) return constant(name);
    const SlotId slot = graph_.shared_slot(text);
    graph_[slot].functions.insert(text);
    return {{{slot}}, {.base = Shape::kFunction, .pointers = 1}};
  }
  const Global& found = global->second;
  code_.refers.insert(found.key);
  const SlotId slot = graph_.shared_slot(found.key);
  if (found.is_function) graph_[slot].functions.insert(found.key);
  return {{{slot}}, unit_.types.shape_of(found.type)};
}

Operand ExpressionReader::member(Node expression, Access access) {
  const bool through_pointer = expression["operator"].is("->");
  const Operand owner =
      through_pointer ? evaluate(expression["argument"]) : place(expression["argument"], access);
  if (through_pointer && access == Access::kLoad) graph_.use(owner.values, bit(Use::kRead));
  const Variable* field = unit_.types.field(owner.shape.name, expression["field"].text());
  Operand operand;
  // What stands behind an array or a structure inside an object is still that object.
  for (const Value& value : owner.values) {
    if (graph_[value.slot].shared) continue;
    const bool inline_array = field != nullptr && field->type.array && value.depth == kSelf;
    operand.values.push_back({value.slot, inline_array ? kInterior : kMember});
  }
  if (field == nullptr) return operand;
  const std::string key = owner.shape.name + "." + field->name;
  operand.values.push_back({graph_.shared_slot(key)});
  operand.shape = unit_.types.shape_of(field->type);
  if (access == Access::kLoad && operand.shape.is_bytes() &&
      unit_.api.types.structures.contains(owner.shape.name)) {
    code_.reads.insert(key);
  }
  return operand;
}

Operand ExpressionReader::element(Node pointer, Node index, Access access) {
  Operand operand = evaluate(pointer);
  if (operand.shape.base == Shape::kFunction) return operand;
  if (access == Access::kLoad) graph_.use(operand.values, bit(Use::kRead));
  if (index && !is_zero(index)) {
    graph_.use(operand.values, bit(Use::kIndexed));
    const Values position = evaluate(index).values;
    graph_.use(position, bit(Use::kOffset));
    // A byte that indexes a table decides as much as one that is compared.
    for (const Value& value : position)
      graph_[value.slot].comparisons[kPointee] += value.depth == kPointee ? 1 : 0;
  }
  for (Value& value : operand.values) value = pointee_of(value);
  operand.shape.pointers = std::max(0, operand.shape.pointers - 1);
  return operand;
}

Operand ExpressionReader::constant(Node expression) {
  std::string text = unit_.constant_name(expression);
  const std::optional<long> value = literal_value(expression.text());
  if (text.empty() && value) text = std::to_string(*value);
  if (text.empty()) return {};
  const SlotId slot = add_slot();
  graph_[slot].origins.constants = {text};
  return {{{slot}}, {.base = Shape::kInteger}};
}

Operand ExpressionReader::address(Node target) {
  Operand operand = place(target, Access::kName);
  if (operand.shape.base == Shape::kFunction && target.is("identifier")) return operand;
  for (Value& value : operand.values) {
    static constexpr std::array kAddressOf = {kAddress, kSelf, kInterior, kAddress, kInterior};
    value.depth = kAddressOf.at(value.depth);
  }
  ++operand.shape.pointers;
  return operand;
}

Operand ExpressionReader::assignment(Node expression) {
  const Node target = expression["left"];
  Operand value = evaluate(expression["right"]);
  if (expression["operator"].is("=")) {
    store(target, value);
    return value;
  }
  Operand old = evaluate(target);
  if (old.shape.pointers > 0) {
    graph_.use(old.values, bit(Use::kIndexed));
    graph_.use(value.values, bit(Use::kOffset));
    value.values.clear();
  }
  const SlotId result = add_slot();
  graph_.flow(inexact(value.values), result);
  graph_[result].origins.computed = old.shape.pointers == 0;
  store(target, {{{result}}});
  return old;
}

bool ExpressionReader::is_local_structure(Node expression) {
  const auto local = locals_.find(std::string(expression.bare().text()));
  return local != locals_.end() && (local->second.shape.pointers == 0 || local->second.array);
}

void ExpressionReader::store(Node target, const Operand& value) {
  // What a function keeps in a structure on its own stack does not outlive the call.
  const bool lasts = !is_local_structure(target.bare()["argument"]);
  for (const Value& place : this->place(target, Access::kName).values) {
    Slot& slot = graph_[place.slot];
    const bool variable = place.depth == kSelf && !slot.shared;
    // A count that is stepped, or a difference of pointers, comes from no other slot.
    if (variable && value.values.empty() && value.shape.pointers == 0) slot.origins.computed = true;
    if (place.depth == kSelf || !lasts) graph_.flow(value.values, place.slot);
    if (place.depth == kPointee && slot.output >= 0) graph_.flow(value.values, slot.output);
    if (place.depth != kSelf) slot.uses[kSelf] |= bit(Use::kWritten);
    if (variable || !lasts) continue;
    if (value.shape.pointers > 0) graph_.use(value.values, bit(Use::kStored));
    for (const Value& source : value.values) {
      const bool whole = source.depth == kPointee && value.shape.is(Shape::kStructure);
      if (whole) graph_.use({{source.slot}}, bit(Use::kCopied));
    }
  }
}

Operand ExpressionReader::binary(Node expression) {
  const std::string_view op = expression["operator"].kind();
  const Node left_side = expression["left"];
  const Node right_side = expression["right"];
  if (op == "&&" || op == "||") {
    test(left_side);
    test(right_side);
    --code_.branches;
    return {};
  }
  // The grammar takes `(name)*pointer` for a product even when the name is a type's.
  if (const std::string name(left_side.bare().text());
      (op == "*" || op == "&") && left_side.is("parenthesized_expression") &&
      unit_.types.typedefs.contains(name) && !locals_.contains(name)) {
    return {(op == "*" ? element(right_side, {}, Access::kLoad) : address(right_side)).values,
            unit_.types.shape_of({name})};
  }
  const Operand left = evaluate(left_side);
  const Operand right = evaluate(right_side);
  if (op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">=") {
    compare(left, right_side, op == "==" || op == "!=");
    compare(right, left_side, op == "==" || op == "!=");
    return {};
  }
  if (op == "&") {
    for (const auto& [operand, mask] : {std::pair(&left, right_side), std::pair(&right, left_side)}) {
      const Strings names = flags_in(unit_, mask);
      for (const Value& value : operand->values) {
        if (value.depth == kSelf && value.exact)
          graph_[value.slot].masked_with.insert(names.begin(), names.end());
      }
    }
  }
  if (op == "/" || op == "%") graph_.use(right.values, bit(Use::kDivisor));
  if (left.shape.pointers > 0 && right.shape.pointers > 0) return {};
  if (left.shape.pointers == 0 && right.shape.pointers == 0) {
    return {inexact(either(left, right).values), {.base = Shape::kInteger}};
  }
  const auto& [pointer, offset] = left.shape.pointers > 0 ? std::tie(left, right) : std::tie(right, left);
  graph_.use(pointer.values, bit(Use::kIndexed));
  graph_.use(offset.values, bit(Use::kOffset));
  return {inexact(pointer.values), pointer.shape};
}

Operand ExpressionReader::call(Node expression) {
  Node callee = expression["function"].bare();
  if (callee.is("pointer_expression")) callee = callee["argument"].bare();
  const std::string name((callee.is("field_expression") ? callee["field"] : callee).text());
  const std::vector<Node> arguments = expression["arguments"].children();
  if (name == "__assert_fail") return {};
  if (name == "__builtin_expect" && !arguments.empty()) return evaluate(arguments[0]);
  // The grammar takes `(name)(value)` for a call even when the name is a type's.
  if (unit_.types.typedefs.contains(name) && callee.is("identifier") && arguments.size() == 1) {
    return {evaluate(arguments[0]).values, unit_.types.shape_of({name})};
  }

  const auto global = unit_.globals.find(name);
  const bool declared = global != unit_.globals.end();
  CallSite site = {.callee = name, .result = add_slot()};
  site.direct =
      callee.is("identifier") && !locals_.contains(name) && (!declared || global->second.is_function);
  Operand result = {{{site.result}}};
  if (!site.direct) {
    site.pointer = evaluate(callee).values;
    graph_.use(site.pointer, bit(Use::kCalled));
  } else if (declared) {
    site.callee = global->second.key;
    result.shape = unit_.types.shape_of(global->second.type.result());
  }
  for (const Node argument : arguments) {
    site.arguments.push_back(evaluate(argument).values);
    site.literals.emplace_back(argument.bare().is("string_literal") ? argument.bare().text() : "");
  }
  if (site.direct) code_.calls.insert(site.callee);
  body_.calls.push_back(std::move(site));
  return result;
}

}  // namespace lorimer::facts
