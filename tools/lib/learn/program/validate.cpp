#include "learn/program/validate.h"

#include <span>
#include <utility>

#include "base/letters.h"
#include "learn/program/helpers.h"
#include "learn/program/ownership.h"
#include "learn/program/scope.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

using facts::Type;

template <class... Args>
void require(bool holds, fmt::format_string<Args...> message, Args&&... args) {
  if (!holds) throw Breach(message, std::forward<Args>(args)...);
}

bool has_right_operands(const Expression& expression) {
  const size_t count = expression.operands.size();
  switch (expression.form) {
    case Form::kAddress:
    case Form::kPointee:
    case Form::kField:
    case Form::kCast:
      return count == 1;
    case Form::kOperator:
      return count == (expression.name == "!" ? 1 : expression.name == "?:" ? 3 : 2);
    case Form::kOneOf:
    case Form::kAnyOf:
    case Form::kArray:
      return count > 0;
    case Form::kCall:
      return count <= kMostArguments;
    default:
      return count == 0;
  }
}

class Checker {
 public:
  Checker(const Program& program, const Typing& typing)
      : program_(program), typing_(typing), scope_(typing, program) {}

  void check_program() {
    require(!program_.routines.empty() && program_.routines[0].name == "fuzz_run" &&
                typing_.canonical(program_.routines[0].type) == "(void:FuzzBytes,)",
            "the first routine is not void fuzz_run(FuzzBytes)");
    std::set<std::string> names;
    const auto claim = [&](const std::string& name) {
      check_name(name);
      require(names.insert(name).second && typing_.signature(name) == nullptr, "{} is declared twice", name);
    };
    for (const facts::Variable& shared : scope_.variables()) {
      claim(shared.name);
      require(typing_.storage(shared.type).size > 0 && !typing_.is_constant(shared.type),
              "{} has a type that cannot be shared", shared.name);
    }
    for (const Routine& routine : program_.routines) claim(routine.name);
    for (const Routine& routine : program_.routines) check_routine(routine);
  }

 private:
  void check_routine(const Routine& routine) {
    require(routine.type.function && routine.type.parameters.size() <= kMostArguments,
            "{} has no function's type", routine.name);
    result_ = routine.type.result();
    first_in_scope_ = scope_.variables().size();
    for (const facts::Variable& parameter : routine.type.parameters)
      add(parameter.name, typing_.decayed(parameter.type));
    for (const Statement& statement : routine.body) check(statement);
    scope_.leave(program_.shared.size());
    require(!check_ownership(program_, routine) || typing_.storage(result_).kind == Storage::kVoid,
            "{} does not always return a value", routine.name);
  }

  static void check_name(const std::string& name) {
    require(!name.empty() && is_plain(name), "\"{}\" is no name", name);
    require(find_helper(name) == nullptr, "{} is the name of a helper", name);
  }

  void add(const std::string& name, const Type& type) {
    check_name(name);
    require(scope_.find(name) < static_cast<int>(first_in_scope_), "{} is declared twice", name);
    require(typing_.storage(type).size > 0, "{} has an incomplete type", name);
    scope_.add(name, type);
  }

  void declare(const Statement& statement) {
    const Type type = scope_.declared_type(statement);
    const std::string name = statement.variable ? statement.variable->name : "a loop's count";
    if (statement.value) check_conversion(statement.value, type, name);
    if (!statement.variable) return;
    const auto is_itself = [&](const Expression& part) {
      return part.form != Form::kText && part.form != Form::kField && part.name == name;
    };
    require(!any_part(statement.value, is_itself), "{} is used in its own declaration", name);
    add(name, type);
  }

  template <class Check>
  void nested(const Check& check_inside) {
    const size_t outer = std::exchange(first_in_scope_, scope_.variables().size());
    check_inside();
    scope_.leave(std::exchange(first_in_scope_, outer));
  }

  void check_block(std::span<const Statement> statements) {
    nested([&] {
      for (const Statement& statement : statements) check(statement);
    });
  }

  void check_loop(const Statement& loop) {
    const Type counter = scope_.declared_type(loop);
    require(loop.value && typing_.storage(counter).kind == Storage::kInteger && !typing_.is_constant(counter),
            "a loop does not count in integers");
    nested([&] {
      declare(loop);
      ++loops_;
      check_block(loop.body);
      --loops_;
    });
  }

  void check(const Statement& statement) {
    const Expression& value = statement.value;
    check(value);
    switch (statement.kind) {
      case Kind::kEvaluate:
        require(static_cast<bool>(value), "nothing is evaluated");
        break;
      case Kind::kDeclare:
        require(statement.variable.has_value(), "nothing is declared");
        declare(statement);
        break;
      case Kind::kAssign:
        check_assignment(statement.target, value);
        break;
      case Kind::kIf:
        require(scope_.storage_of(value).is_scalar(), "a condition is no number or pointer");
        check_block(statement.body);
        check_block(statement.otherwise);
        break;
      case Kind::kLoop:
        check_loop(statement);
        break;
      case Kind::kBreak:
        require(loops_ > 0, "break is outside a loop");
        break;
      case Kind::kReturn:
        if (value || typing_.storage(result_).kind != Storage::kVoid)
          check_conversion(value, result_, "a result");
        break;
      case Kind::kGuard:
        require(scope_.storage_of(value).is_address(), "a guard has no jump buffer");
        [[fallthrough]];
      case Kind::kBlock:
        check_block(statement.body);
        break;
      case Kind::kChoice:
        for (const Statement& branch : statement.body) check_block({&branch, 1});
        break;
    }
    for (const Strings* names : {&statement.makes, &statement.takes}) {
      for (const std::string& name : *names) require(scope_.find(name) >= 0, "{} is not declared", name);
    }
  }

  void check_assignment(const Expression& target, const Expression& value) const {
    check(target);
    const Type type = scope_.type_of(target);
    const std::string name = target.name.empty() ? "a target" : target.name;
    require(is_place(target) && !typing_.is_constant(type) && typing_.storage(type).kind != Storage::kArray,
            "{} cannot be assigned to", name);
    check_conversion(value, type, name);
  }

  bool converts(const Expression& value, const Type& wanted) const {
    const Type given = scope_.type_of(value);
    const Storage from = typing_.storage(given);
    const Storage to = typing_.storage(wanted);
    if (to.kind == Storage::kStructure)
      return to.size > 0 && typing_.canonical(given) == typing_.canonical(wanted);
    if (from.kind == Storage::kReal || to.kind == Storage::kReal) return from.is_number() && to.is_number();
    return from.is_scalar() && to.is_scalar();
  }

  void check_conversion(const Expression& value, const Type& wanted, std::string_view receiver) const {
    if (!converts(value, wanted)) throw Breach("{} is given what is no {}", receiver, wanted.declare());
  }

  bool is_place(const Expression& expression) const {
    if (expression.form == Form::kField)
      return scope_.storage_of(expression.operands[0]).is_address() || is_place(expression.operands[0]);
    return expression.form == Form::kVariable || expression.form == Form::kPointee;
  }

  const Signature& signature(const std::string& name) const {
    const Signature* found = scope_.signature(name);
    require(found != nullptr && scope_.find(name) < 0, "{} is not a function", name);
    return *found;
  }

  void check_call(const Expression& call) const {
    const Signature& callee = signature(call.name);
    const size_t fixed = callee.parameters.size();
    const size_t given = call.operands.size();
    require(given >= fixed && given <= fixed + (callee.variadic ? kMostFurtherArguments : 0),
            "{} takes {} arguments, not {}", call.name, fixed, given);
    for (size_t i = 0; i < given; ++i) {
      if (i < fixed) check_conversion(call.operands[i], callee.parameters[i], call.name);
      require(i < fixed || converts(call.operands[i], {"void", false, "*"}),
              "a further argument of {} is no integer or pointer", call.name);
    }
    const Storage result = typing_.storage(callee.result);
    require(result.kind != Storage::kStructure || result.size > 0, "{} returns an incomplete type",
            call.name);
    if (callee.function == nullptr || callee.function->form != facts::Form::kMethod) return;
    // C names the object twice.
    const auto varies = [](const Expression& part) {
      return part.form == Form::kCall || part.form == Form::kOneOf || part.form == Form::kAnyOf;
    };
    require(given > 0 && !any_part(call.operands[0], varies), "the object of {} is not in a variable",
            call.name);
  }

  void check_callback(const std::string& name) const {
    const Signature& callee = signature(name);
    const facts::Form form = callee.function == nullptr ? facts::Form::kSymbol : callee.function->form;
    require(form == facts::Form::kSymbol || form == facts::Form::kInline, "{} has no address", name);
    if (find_routine(program_, name) == nullptr) return;
    const auto is_structure = [&](const Type& type) {
      return typing_.storage(type).kind == Storage::kStructure;
    };
    require(!is_structure(callee.result) && std::ranges::none_of(callee.parameters, is_structure),
            "the callback {} passes a structure by value", name);
    require(callee.parameters.size() <= kMostCallbackParameters, "the callback {} has too many parameters",
            name);
  }

  bool operator_fits(const Expression& expression) const {
    const std::string& sign = expression.name;
    const Expressions& operands = expression.operands;
    const Storage left = scope_.storage_of(operands[0]);
    const Storage right = scope_.storage_of(operands.back());
    if (sign == "!" || sign == "&&" || sign == "||") return left.is_scalar() && right.is_scalar();
    if (sign == "?:") return left.is_scalar() && converts(operands[1], scope_.type_of(operands[2]));
    if (is_comparison(sign)) {
      return contains(split("== != < <= > >="), sign) && left.is_scalar() &&
             converts(operands[1], scope_.type_of(operands[0]));
    }
    if (sign.size() != 1 || !has_text("+-*/", sign)) return false;
    if (left.is_number() && right.is_number()) return true;
    if (!left.is_address() || sign == "*" || sign == "/") return false;
    const Type item = typing_.pointee(scope_.type_of(operands[0]));
    if (typing_.storage(item).size == 0 && typing_.canonical(item) != "void") return false;
    return right.is_whole() ||
           (sign == "-" &&
            typing_.canonical(item) == typing_.canonical(typing_.pointee(scope_.type_of(operands[1]))));
  }

  void check_address(const Expression& place) const {
    const facts::Variable* field =
        place.form == Form::kField ? typing_.field(scope_.type_of(place.operands[0]), place.name) : nullptr;
    require(is_place(place) && (field == nullptr || !field->bit_field), "a {} has no address",
            name_of(place.form));
  }

  void check(const Expression& expression) const {
    const std::string& name = expression.name;
    const Expressions& operands = expression.operands;
    if (!has_right_operands(expression))
      throw Breach("a {} {} has {} operands", name_of(expression.form), name, operands.size());
    for (const Expression& operand : operands) check(operand);
    switch (expression.form) {
      case Form::kText:
        return require(expression.number <= 2 || expression.number == 4, "no characters are so wide");
      case Form::kVariable:
        return require(scope_.variable_type(name).has_value(), "{} is not declared", name);
      case Form::kRoutine:
        return check_callback(name);
      case Form::kAddress:
        return check_address(operands[0]);
      case Form::kPointee:
        return require(scope_.storage_of(expression).size > 0, "what {} points to is unknown",
                       operands[0].name);
      case Form::kField:
        return require(typing_.field(scope_.type_of(operands[0]), name) != nullptr, "{} has no field {}",
                       operands[0].name, name);
      case Form::kCall:
        return check_call(expression);
      case Form::kOperator:
        return require(operator_fits(expression), "{} does not fit its operands", name);
      case Form::kSizeOf:
        return require(typing_.storage(expression.type.value_or(Type())).size > 0, "a size is unknown");
      case Form::kCast:
        return require(
            scope_.storage_of(expression).is_scalar() && converts(operands[0], scope_.type_of(expression)),
            "a cast does not fit its operand");
      case Form::kOneOf:
      case Form::kAnyOf:
      case Form::kArray: {
        const Type item =
            expression.form == Form::kArray ? expression.type.value_or(Type()) : scope_.type_of(expression);
        for (const Expression& operand : operands) check_conversion(operand, item, "a list");
        return;
      }
      default:
        return;
    }
  }

  const Program& program_;
  const Typing& typing_;
  Scope scope_;
  Type result_;
  size_t first_in_scope_ = 0;
  int loops_ = 0;
};

}  // namespace

std::string first_breach(const Program& program, const Typing& typing) {
  try {
    Checker(program, typing).check_program();
  } catch (const Breach& breach) {
    return breach.what();
  }
  return "";
}

std::string first_breach(const Program& program, const facts::Facts& facts) {
  return first_breach(program, Typing(facts));
}

}  // namespace lorimer::program
