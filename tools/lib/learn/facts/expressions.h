// Reading the expressions of one function into the value graph.
#pragma once

#include "learn/facts/unit.h"

namespace lorimer::facts {

struct Operand {
  Values values;
  Shape shape;
};

class ExpressionReader {
 public:
  ExpressionReader(Unit& unit, Body& body, Code& code)
      : unit_(unit), graph_(unit.graph), body_(body), code_(code) {}
  virtual ~ExpressionReader() = default;

  SlotId add_slot();
  SlotId declare(const Variable& variable);
  Operand evaluate(Node expression);
  /// An expression whose truth decides a branch.
  void test(Node condition);
  void compare(const Operand& operand, Node other, bool for_equality);
  void initialize(SlotId destination, const Shape& shape, Node initializer);

 protected:
  /// A statement inside an expression.
  virtual void read_statement(Node statement) = 0;

  Unit& unit_;
  ValueGraph& graph_;
  Body& body_;
  Code& code_;

 private:
  /// Whether a place is being read, or only named to be written or have its address taken.
  enum class Access { kLoad, kName };

  Operand place(Node expression, Access access);
  Operand identifier(Node name);
  Operand member(Node expression, Access access);
  Operand element(Node pointer, Node index, Access access);
  Operand constant(Node expression);
  Operand address(Node target);
  Operand assignment(Node expression);
  Operand binary(Node expression);
  Operand call(Node expression);
  void store(Node target, const Operand& value);
  bool is_local_structure(Node expression);

  struct Local {
    SlotId slot;
    Shape shape;
    bool array;
  };
  std::unordered_map<std::string, Local> locals_;
};

}  // namespace lorimer::facts
