// The names in sight at one place in a program, and so the types of expressions there.
#pragma once

#include "learn/program/program.h"
#include "learn/program/typing.h"

namespace lorimer::program {

class Scope {
 public:
  /// It starts with the shared variables.
  Scope(const Typing& typing, const Program& program);

  /// The program's variables in sight, outermost first.
  const std::vector<facts::Variable>& variables() const { return variables_; }
  void add(const std::string& name, facts::Type type) { variables_.push_back({name, std::move(type)}); }
  /// Forgets all but the first `count`.
  void leave(size_t count) { variables_.resize(count); }
  /// Its index in variables(), or -1.
  int find(const std::string& name) const;

  /// Of any variable, the helpers' and the project's too.
  std::optional<facts::Type> variable_type(const std::string& name) const;
  /// Of a routine, a helper or a public function; null if there is none.
  const Signature* signature(const std::string& name) const;

  /// Of the variable of a kDeclare, or the counter of a kLoop. An array that is given a value is a pointer.
  facts::Type declared_type(const Statement& statement) const;

  /// Its base is empty where a name is unknown, or where the facts cannot spell the type.
  facts::Type type_of(const Expression& expression) const;
  Storage storage_of(const Expression& expression) const { return typing_.storage(type_of(expression)); }

 private:
  facts::Type type_of_routine(const std::string& name) const;
  facts::Type type_of_field(const Expression& expression) const;
  facts::Type type_of_operator(const Expression& expression) const;

  const Typing& typing_;
  std::vector<facts::Variable> variables_;
  std::unordered_map<std::string, Signature> routines_;
};

/// NULL, or a plain 0.
inline bool is_null(const Expression& expression) {
  return expression.form == Form::kNumber && expression.number == 0 &&
         (expression.name.empty() || expression.name == "NULL");
}

inline bool is_comparison(std::string_view sign) {
  return sign == "==" || sign == "!=" || sign.starts_with('<') || sign.starts_with('>');
}

}  // namespace lorimer::program
