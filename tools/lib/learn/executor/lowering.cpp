#include "learn/executor/lowering.h"

#include <span>

#include "learn/program/scope.h"
#include "learn/program/walk.h"

namespace lorimer::executor {
namespace {

using facts::Type;
using program::Expression;
using program::Form;
using program::Kind;
using program::Statement;
using program::Storage;
using Id = uint32_t;
using Ids = std::vector<Id>;

constexpr Storage kTruth = {Storage::kBoolean, 1};
constexpr Storage kInt = {Storage::kInteger, 4, true};
constexpr Storage kLong = {Storage::kInteger, 8, true};
constexpr Storage kPointer = {Storage::kPointer, 8};
constexpr int kResultBit = 31;

ExecutorKind kind_of(Storage storage) {
  if (storage.is_address()) return kKindPointer;
  if (storage.kind == Storage::kInteger) return storage.is_signed ? kKindSigned : kKindUnsigned;
  if (storage.kind == Storage::kStructure) return kKindStructure;
  return storage.kind == Storage::kReal      ? kKindReal
         : storage.kind == Storage::kBoolean ? kKindTruth
                                             : kKindNone;
}

uint8_t size_of(Storage storage) {
  return storage.is_address() ? kPointer.size : storage.is_number() ? storage.size : 0;
}

ExecutorOp op_of(const std::string& sign) {
  constexpr std::string_view kSigns[] = {"+",  "-", "*",  "/",  "==", "!=", "<",
                                         "<=", ">", ">=", "&&", "||", "!",  "?:"};
  return static_cast<ExecutorOp>(kOpAdd + (std::ranges::find(kSigns, sign) - kSigns));
}

class Lowerer {
 public:
  Lowerer(const program::Program& program, const program::Typing& typing, const ThunkNumbers& thunks)
      : program_(program),
        typing_(typing),
        thunks_(thunks),
        scope_(typing, program),
        homes_(program.shared.size()) {}

  Lowered lower() {
    // Node 0 ends each list, and is the constant 0.
    node(kOpConstant, {});
    Ids shared;
    for (const facts::Variable& variable : scope_.variables())
      shared.push_back(allocate(typing_.storage(variable.type), {}));
    out_.shared = node(kOpBlock, {}, shared);
    for (const program::Routine& routine : program_.routines) lower(routine);
    return std::move(out_);
  }

 private:
  /// Where a variable lives: in a slot, or in a block whose address is in the slot.
  struct Home {
    uint32_t slot = 0;
    bool in_block = true;
  };

  Id node(ExecutorOp op, Storage type, const Ids& children = {}, size_t index = 0, long value = 0) {
    for (size_t i = 1; i < children.size(); ++i) out_.nodes[children[i - 1]].next = children[i];
    out_.nodes.push_back({.op = static_cast<uint8_t>(op),
                          .kind = static_cast<uint8_t>(kind_of(type)),
                          .size = size_of(type),
                          .index = static_cast<uint32_t>(index),
                          .first = children.empty() ? 0 : children[0],
                          .value = value});
    return out_.nodes.size() - 1;
  }

  Id constant(long value, Storage type = kLong) { return node(kOpConstant, type, {}, 0, value); }

  Id allocate(Storage item, const Ids& items) {
    return node(kOpAllocate, kPointer, items, std::max<size_t>(items.size(), 1), item.size);
  }

  Id convert(Id value, Storage to) {
    const ExecutorNode& from = out_.nodes[value];
    return from.kind == kind_of(to) && from.size == size_of(to) ? value : node(kOpConvert, to, {value});
  }

  Id value_as(const Expression& expression, Storage to) { return convert(value_of(expression), to); }

  Ids values_as(const program::Expressions& expressions, Storage to) {
    Ids values;
    for (const Expression& expression : expressions) values.push_back(value_as(expression, to));
    return values;
  }

  uint32_t thunk(const std::string& name) const {
    const auto found = thunks_.find(name);
    if (found == thunks_.end()) throw Error("a program needs {}, which does not compile or link", name);
    return found->second;
  }

  Id text(const std::string& bytes, long width) {
    const size_t step = std::max(width, 1L);
    const size_t start = out_.texts.size() + kExecutorTextMargin;
    const size_t size = (bytes.size() + 1) * step;
    out_.texts.resize(start + (size + 7) / 8 * 8 + kExecutorTextMargin);
    for (size_t i = 0; i < bytes.size(); ++i) out_.texts[start + i * step] = bytes[i];
    return node(kOpText, kPointer, {}, size, static_cast<long>(sizeof(ExecutorJob) + start));
  }

  Id callback(const std::string& name) {
    const program::Routine* routine = find_routine(program_, name);
    if (routine == nullptr) return node(kOpLocate, kPointer, {}, thunk(name));
    const uint32_t number = routine - program_.routines.data();
    add_once(out_.callbacks, number);
    if (out_.callbacks.size() > kExecutorCallbacks) throw Error("a program has too many callbacks");
    return node(kOpCallback, kPointer, {},
                std::ranges::find(out_.callbacks, number) - out_.callbacks.begin());
  }

  const facts::Variable& field_of(const Expression& place) const {
    return *typing_.field(scope_.type_of(place.operands[0]), place.name);
  }

  Id address_of(const Expression& place) {
    if (place.form == Form::kPointee) return value_of(place.operands[0]);
    if (place.form == Form::kField)
      return node(kOpAdd, kPointer, {value_of(place.operands[0]), constant(field_of(place).offset)});
    const int index = scope_.find(place.name);
    if (index >= static_cast<int>(program_.shared.size()))
      return node(kOpSlot, kPointer, {}, homes_[index].slot);
    if (index >= 0) return node(kOpShared, kPointer, {}, index);
    const auto macro = typing_.facts().texts.find(place.name);
    return macro != typing_.facts().texts.end() ? text(macro->second, 1)
                                                : node(kOpLocate, kPointer, {}, thunk(place.name));
  }

  /// Reads the place, or else writes `value` to it.
  Id access(const Expression& place, std::optional<Id> value = {}) {
    const Storage type = scope_.storage_of(place);
    if (value) value = convert(*value, type);
    const int index = place.form == Form::kVariable ? scope_.find(place.name) : -1;
    if (index >= 0 && !homes_[index].in_block)
      return value ? node(kOpSetSlot, type, {*value}, homes_[index].slot)
                   : node(kOpSlot, type, {}, homes_[index].slot);
    if (place.form == Form::kField && field_of(place).bit_field) {
      const std::string name =
          typing_.structure_of(scope_.type_of(place.operands[0])).base + "." + place.name;
      return node(kOpHelp, type,
                  {value_of(place.operands[0]), constant(value ? 1 : 0), value ? *value : constant(0)},
                  thunk(name));
    }
    const Id address = address_of(place);
    if (value) return node(kOpStore, type, {*value, address}, 0, type.size);
    return type.is_aggregate() ? convert(address, type) : node(kOpLoad, type, {address});
  }

  Id call(const Expression& expression) {
    const program::Signature& callee = *scope_.signature(expression.name);
    Ids arguments;
    for (const Expression& operand : expression.operands) {
      const size_t index = arguments.size();
      arguments.push_back(index < callee.parameters.size()
                              ? value_as(operand, typing_.storage(callee.parameters[index]))
                              : value_of(operand));
    }
    const Storage result = typing_.storage(callee.result);
    if (const program::Routine* routine = find_routine(program_, expression.name))
      return node(kOpInvoke, result, arguments, routine - program_.routines.data(), result.size);
    return node(callee.function != nullptr ? kOpCall : kOpHelp, result, arguments, thunk(expression.name),
                result.size);
  }

  Id operate(const Expression& expression) {
    const ExecutorOp op = op_of(expression.name);
    const program::Expressions& operands = expression.operands;
    if (op == kOpAnd || op == kOpOr || op == kOpNot) return node(op, kInt, values_as(operands, kTruth));
    if (op == kOpSelect) {
      const Storage type = scope_.storage_of(expression);
      return node(op, type,
                  {value_as(operands[0], kTruth), value_as(operands[1], type), value_as(operands[2], type)});
    }
    const Storage left = scope_.storage_of(operands[0]);
    const Storage right = scope_.storage_of(operands[1]);
    const Storage common =
        left.is_number() && right.is_number() ? typing_.storage(common_type(left, right)) : kPointer;
    if (op >= kOpEqual || common != kPointer)
      return node(op, op >= kOpEqual ? kInt : common, values_as(operands, common));
    const Id item =
        constant(std::max(typing_.storage(typing_.pointee(scope_.type_of(operands[0]))).size, 1L));
    if (right.is_address())
      return node(kOpDivide, kLong, {node(op, kLong, values_as(operands, kLong)), item});
    return node(op, kPointer,
                {value_of(operands[0]), node(kOpMultiply, kLong, {value_as(operands[1], kLong), item})});
  }

  Id value_of(const Expression& expression) {
    const program::Expressions& operands = expression.operands;
    switch (expression.form) {
      case Form::kNothing:
        return constant(0);
      case Form::kNumber:
        return constant(expression.number, scope_.storage_of(expression));
      case Form::kText:
        return text(expression.name, expression.number);
      case Form::kRoutine:
        return callback(expression.name);
      case Form::kAddress:
        return address_of(operands[0]);
      case Form::kCall:
        return call(expression);
      case Form::kOperator:
        return operate(expression);
      case Form::kSizeOf:
        return constant(typing_.storage(expression.type.value_or(Type())).size,
                        scope_.storage_of(expression));
      case Form::kCast:
        return value_as(operands[0], scope_.storage_of(expression));
      case Form::kOneOf:
      case Form::kAnyOf: {
        const Storage type = scope_.storage_of(expression);
        return node(expression.form == Form::kOneOf ? kOpOneOf : kOpAnyOf, type, values_as(operands, type),
                    operands.size());
      }
      case Form::kArray: {
        const Storage item = typing_.storage(typing_.decayed(expression.type.value_or(Type())));
        return allocate(item, values_as(operands, item));
      }
      default:
        return access(expression);
    }
  }

  /// Without a value it starts as zeros.
  Id declare(const std::string& name, const Type& type, std::optional<Id> value) {
    const Storage storage = typing_.storage(type);
    const Home home = {slots_++, storage.is_aggregate() || addressed_.contains(name)};
    const Ids content = value ? Ids{convert(*value, storage)} : Ids();
    homes_.resize(scope_.variables().size());
    homes_.push_back(home);
    scope_.add(name, type);
    return node(kOpSetSlot, {}, home.in_block ? Ids{allocate(storage, content)} : content, home.slot);
  }

  Id block(std::span<const Statement> statements, Ids steps = {}) {
    const size_t outer = scope_.variables().size();
    for (const Statement& statement : statements) steps.push_back(lower(statement));
    scope_.leave(outer);
    return node(kOpBlock, {}, steps);
  }

  Id loop(const Statement& statement) {
    const size_t outer = scope_.variables().size();
    const Type type = scope_.declared_type(statement);
    // No variable of a program can have these names.
    const Expression end = program::variable("#end");
    const Expression counter = program::variable(statement.variable ? statement.variable->name : "#counter");
    Ids steps = {declare(end.name, type, value_of(statement.value)), declare(counter.name, type, {})};
    steps.push_back(node(kOpLoop, {},
                         {value_of(program::apply(counter, "<", end)), block(statement.body),
                          access(counter, value_of(program::apply(counter, "+", program::number(1))))}));
    scope_.leave(outer);
    return node(kOpBlock, {}, steps);
  }

  Id lower(const Statement& statement) {
    const Expression& value = statement.value;
    switch (statement.kind) {
      case Kind::kEvaluate:
        return value_of(value);
      case Kind::kDeclare:
        return declare(statement.variable ? statement.variable->name : "", scope_.declared_type(statement),
                       value ? std::optional(value_of(value)) : std::nullopt);
      case Kind::kAssign:
        return access(statement.target, value_of(value));
      case Kind::kIf:
        return node(kOpIf, {}, {value_as(value, kTruth), block(statement.body), block(statement.otherwise)},
                    0, statement.accepts ? 1 : 0);
      case Kind::kLoop:
        return loop(statement);
      case Kind::kBreak:
        return node(kOpBreak, {});
      case Kind::kReturn:
        return node(kOpReturn, {}, value ? Ids{value_as(value, result_)} : Ids(), 0, result_.size);
      case Kind::kGuard:
        return node(kOpGuard, {}, {value_of(value), block(statement.body)});
      case Kind::kChoice: {
        Ids branches;
        for (const Statement& branch : statement.body) branches.push_back(block({&branch, 1}));
        return node(branches.empty() ? kOpBlock : kOpChoice, {}, branches, branches.size());
      }
      default:
        return block(statement.body);
    }
  }

  void lower(const program::Routine& routine) {
    const std::vector<facts::Variable>& parameters = routine.type.parameters;
    ExecutorRoutine lowered = {.parameters = static_cast<uint32_t>(parameters.size())};
    const auto note_real = [&](Storage storage, size_t bit) {
      if (storage.kind == Storage::kReal) (storage.size == 4 ? lowered.floats : lowered.doubles) |= 1U << bit;
    };
    each_expression(routine.body, [&](const program::Expression& part) {
      lowered.allocates |= part.name == "fuzz_resize" ? 1 : 0;
    });
    addressed_ = addressed_in(routine.body);
    slots_ = parameters.size();
    result_ = typing_.storage(routine.type.result());
    note_real(result_, kResultBit);
    Ids start;
    for (size_t i = 0; &routine == program_.routines.data() && i < program_.shared.size(); ++i) {
      const Storage bytes = {Storage::kStructure, typing_.storage(scope_.variables()[i].type).size};
      start.push_back(node(kOpStore, {},
                           {convert(allocate(bytes, {}), bytes), node(kOpShared, kPointer, {}, i)}, 0,
                           bytes.size));
    }
    // The zeros are released at once.
    start = {node(kOpBlock, {}, start)};
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Type type = typing_.decayed(parameters[i].type);
      note_real(typing_.storage(type), i);
      start.push_back(declare(parameters[i].name, type, node(kOpSlot, typing_.storage(type), {}, i)));
    }
    lowered.body = block(routine.body, start);
    lowered.slots = slots_;
    scope_.leave(program_.shared.size());
    out_.routines.push_back(lowered);
  }

  const program::Program& program_;
  const program::Typing& typing_;
  const ThunkNumbers& thunks_;
  program::Scope scope_;
  /// For each of the scope's variables.
  std::vector<Home> homes_;
  Lowered out_;
  // Of the routine at hand.
  std::set<std::string> addressed_;
  uint32_t slots_ = 0;
  Storage result_;
};

}  // namespace

Lowered lower(const program::Program& program, const program::Typing& typing, const ThunkNumbers& thunks) {
  return Lowerer(program, typing, thunks).lower();
}

}  // namespace lorimer::executor
