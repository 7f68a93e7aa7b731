// Expressions as C++. A program holds each object by a pointer, which a variable here may hide.
#pragma once

#include <utility>

#include "learn/program/spelling.h"

namespace lorimer::program {

/// Null unless it is a call of a C++ API.
const facts::Native* native_of(const Expression& expression, const Typing& typing);

class CxxSpelling : public Spelling {
 public:
  using Spelling::Spelling;

  /// How a variable holds its object.
  enum class Hold { kPointer, kObject, kSmartPointer, kOptional };
  void hold(const std::string& variable, Hold how) { holds_[variable] = how; }

  /// What a pointer leads to.
  std::string object(const Expression& pointer) const;
  /// A call as the API has it, with no regard for the pointer that the program expects of it.
  std::string invoked(const Expression& call) const;
  /// Without the defaults at their end.
  Strings arguments_of(const Expression& call) const;

  std::string declared(const facts::Type& type, const std::string& name) const override;
  std::string discarded(const Expression& expression) const override;
  std::string zeros(const facts::Type& type) const override;
  Strings take_calls() override { return std::exchange(calls_, {}); }

 private:
  Piece spell(const Expression& expression) const override;
  Piece converted(const Expression& expression, const facts::Type& wanted) const override;
  Piece spell_call(const Expression& call) const override;
  Piece spell_operator(const Expression& expression) const override;

  Piece cast(const Expression& expression, const facts::Type& wanted) const override;
  Piece chosen(const Expression& choice, const facts::Type& type) const;
  /// Of just that type, so that it picks the right overload.
  std::string exact(const Expression& expression, const facts::Type& wanted) const;
  std::string bytes_argument(const facts::Argument& argument, const Expression& data, const Expression& size,
                             bool is_overloaded) const;
  std::string class_of(const facts::Type& pointer) const;
  bool is_enum(const facts::Type& type) const { return type.stars.empty() && type.base.starts_with("enum "); }

  std::map<std::string, Hold> holds_;
  mutable Strings calls_;
};

}  // namespace lorimer::program
