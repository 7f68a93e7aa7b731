// Expressions and declarations as C, with the parentheses and casts that C needs and no others.
#pragma once

#include "learn/program/scope.h"

namespace lorimer::program {

class Spelling {
 public:
  Spelling(const Typing& typing, const Scope& scope) : typing_(typing), scope_(scope) {}
  virtual ~Spelling() = default;

  std::string plain(const Expression& expression) const { return spell(expression).text; }
  std::string as(const Expression& expression, const facts::Type& wanted) const {
    return converted(expression, wanted).text;
  }
  /// A statement's expression, whose value is not wanted.
  virtual std::string discarded(const Expression& expression) const;
  /// What setjmp is given.
  std::string jump_buffer(const Expression& expression) const;
  /// The initialiser that makes a variable all zeros.
  virtual std::string zeros(const facts::Type& type) const;
  virtual std::string declared(const facts::Type& type, const std::string& name) const;
  /// For Line::calls: those spelt since it was last asked.
  virtual Strings take_calls() { return {}; }

 protected:
  enum Binding { kConditional, kOr, kAnd, kComparison, kSum, kProduct, kPrefix, kPostfix };

  struct Piece {
    std::string text;
    Binding binding = kPostfix;

    /// In parentheses if it binds less tightly than `least`.
    std::string within(int least) const { return binding < least ? "(" + text + ")" : text; }
  };

  virtual Piece spell(const Expression& expression) const;
  virtual Piece converted(const Expression& expression, const facts::Type& wanted) const;
  virtual Piece cast(const Expression& expression, const facts::Type& wanted) const;
  bool points_alike(const facts::Type& given, const facts::Type& wanted) const;
  std::string member(const Expression& owner, const std::string& name) const;
  std::string list(const Expressions& items, const facts::Type& type) const;
  virtual Piece spell_call(const Expression& call) const;
  virtual Piece spell_operator(const Expression& expression) const;

  const Typing& typing_;
  const Scope& scope_;
};

/// Unlike Type::declare, it keeps an array an array.
std::string declaration(const facts::Type& type, const std::string& name);

}  // namespace lorimer::program
