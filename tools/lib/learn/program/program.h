// A harness as a typed tree. The executor runs it as it stands, and the printer writes it as C; no C text
// is inside it, and nothing reads C back.
#pragma once

#include "learn/facts/types.h"

namespace lorimer::program {

enum class Form {
  /// No value. A variable that is declared with it starts as zeros.
  kNothing,
  /// `number`. It is printed as `name` if it has one: a constant of the project, NULL or FUZZ_ROUNDS.
  kNumber,
  /// A string literal with the bytes of `name`, in characters of `number` bytes if that is over 1.
  kText,
  /// `name`: a local, a parameter, a shared variable, one of the helpers' or a public one of the project.
  kVariable,
  /// The address of the routine `name`, or of a helper or a public function, as a callback.
  kRoutine,
  /// &operand and *operand.
  kAddress,
  kPointee,
  /// The field `name` of a structure, or of what a pointer to one leads to.
  kField,
  /// Of `name`, with the operands from left to right: a public function, a helper, a routine, or `free`.
  kCall,
  /// `name` is one of: + - * / == != < <= > >= && || ! ?:
  kOperator,
  /// sizeof(type), and (type)operand.
  kSizeOf,
  kCast,
  /// The trailer picks one of the operands, by default the first. They are all numbers or all pointers.
  kOneOf,
  /// The bitwise or of the operands that the trailer picks, by default none.
  kAnyOf,
  /// A block that holds the operands as items of `type`, and lasts as long as the enclosing statement's
  /// scope: (type[]){operands}.
  kArray,
};
LORIMER_NAMES(Form, "nothing", "number", "text", "variable", "routine", "address", "pointee", "field", "call",
              "operator", "size-of", "cast", "one-of", "any-of", "array")

struct Expression {
  Form form = Form::kNothing;
  std::string name;
  std::vector<Expression> operands;
  long number = 0;
  std::optional<facts::Type> type;
  LORIMER_SPARSE_FIELDS(form, name, operands, number, type)

  explicit operator bool() const { return form != Form::kNothing; }
};
using Expressions = std::vector<Expression>;

inline bool is_list(const Expression& value) {
  return value.form == Form::kOneOf || value.form == Form::kAnyOf;
}

enum class Kind {
  /// Works out `value`, for what that does.
  kEvaluate,
  /// Declares `variable`, with `value`.
  kDeclare,
  /// `target` = `value`.
  kAssign,
  /// `body` if `value` holds, else `otherwise`.
  kIf,
  /// Runs `body` at most `value` times, counting from 0 in `variable`. `value` is worked out once.
  kLoop,
  kBreak,
  /// With `value`, if there is one.
  kReturn,
  /// `body` in a scope of its own.
  kBlock,
  /// The trailer picks one of the statements in `body`; by default the first.
  kChoice,
  /// if (setjmp(*value) == 0) body. `value` leads to a jump buffer.
  kGuard,
};
LORIMER_NAMES(Kind, "evaluate", "declare", "assign", "if", "loop", "break", "return", "block", "choice",
              "guard")

struct Statement {
  Kind kind = Kind::kEvaluate;
  Expression value;
  std::vector<Statement> body;
  std::vector<Statement> otherwise;
  Expression target;
  std::optional<facts::Variable> variable;
  /// Variables whose values the harness must release from here on, and those that it releases or gives
  /// away here. For a kIf they change hands only where the condition holds, at the start of `body`.
  Strings makes;
  Strings takes;
  /// The function that this statement exists to call, if the program is whole without the statement.
  std::string optional;
  /// Of a kIf: `body` runs only when the way in accepted the input.
  bool accepts = false;
  std::string comment;
  LORIMER_SPARSE_FIELDS(kind, value, body, otherwise, target, variable, makes, takes, optional, accepts,
                        comment)
};
using Statements = std::vector<Statement>;

/// A static function of the harness. It may call itself and any other.
struct Routine {
  std::string name;
  /// A function type, whose parameters all have names.
  facts::Type type;
  Statements body;
  std::string comment;
  LORIMER_SPARSE_FIELDS(name, type, body, comment)
};

struct Program {
  /// Variables of the file, for what callbacks and routines need of `run`. Each starts as zeros.
  std::vector<facts::Variable> shared;
  /// The first is where it starts: void fuzz_run(FuzzBytes input).
  std::vector<Routine> routines;
  LORIMER_FIELDS(shared, routines)
};

inline Expression number(long value, std::string name = "") {
  return {Form::kNumber, std::move(name), {}, value};
}
inline Expression null() {
  return number(0, "NULL");
}
inline Expression text(std::string bytes, long width = 0) {
  return {Form::kText, std::move(bytes), {}, width};
}
inline Expression variable(std::string name) {
  return {Form::kVariable, std::move(name)};
}
inline Expression address(Expression of) {
  return {Form::kAddress, "", {std::move(of)}};
}
inline Expression field(Expression of, std::string name) {
  return {Form::kField, std::move(name), {std::move(of)}};
}
inline Expression call(std::string function, Expressions arguments = {}) {
  return {Form::kCall, std::move(function), std::move(arguments)};
}
inline Expression apply(Expression left, std::string sign, Expression right) {
  return {Form::kOperator, std::move(sign), {std::move(left), std::move(right)}};
}
inline Expression negation(Expression of) {
  return {Form::kOperator, "!", {std::move(of)}};
}

inline Statement evaluate(Expression value) {
  return {Kind::kEvaluate, std::move(value)};
}
inline Statement declare(std::string name, facts::Type type, Expression value = {}) {
  return {.kind = Kind::kDeclare,
          .value = std::move(value),
          .variable = facts::Variable{std::move(name), std::move(type)}};
}
inline Statement assign(Expression target, Expression value) {
  return {.kind = Kind::kAssign, .value = std::move(value), .target = std::move(target)};
}
inline Statement when(Expression condition, Statements body, Statements otherwise = {}) {
  return {Kind::kIf, std::move(condition), std::move(body), std::move(otherwise)};
}

}  // namespace lorimer::program
