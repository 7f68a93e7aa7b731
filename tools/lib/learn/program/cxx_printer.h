// Statements as C++: objects live in their scopes, loops run over containers, and the library's own
// exceptions are caught.
#pragma once

#include "learn/program/cxx_spelling.h"
#include "learn/program/printer.h"

namespace lorimer::program {

class CxxPrinter : public Printer {
 public:
  CxxPrinter(const Program& program, const facts::Facts& facts);

 private:
  /// The declaration of what a call hands out, with the test that follows it.
  struct Holding {
    const Statement* declaration;
    const Statement* test;
    const facts::Native* native;
    /// Without the destructor.
    Steps body;
    bool is_owned;

    bool may_be_null() const {
      return native->yield != facts::Yield::kObject && native->yield != facts::Yield::kReference;
    }
    /// Nothing is done with it, so the call alone is printed.
    bool is_unused() const {
      return body.empty() && test->otherwise.empty() && native->way != facts::Way::kConstructor;
    }
  };

  void preamble() override;
  std::string head(const Routine& routine) const override;
  void body_of(const Routine& routine) override;
  size_t first_of(Steps steps) override;
  bool needs_braces(const Statement& step) const override;

  std::optional<Holding> holding_at(Steps steps) const;
  /// The call that a test asks only whether it threw. Null for any other statement.
  const Expression* completed_by(const Statement& step) const;
  /// Whether it is a reference or a temporary that is only an argument of one call, and so needs no name.
  bool is_passed_on(const Holding& holding) const;
  /// Whether they declare a name in the scope that they stand in.
  bool leave_names(Steps steps) const;
  /// Whether what follows needs these to have a scope of their own.
  bool need_scope(Steps later) const;

  void print_holding(const Holding& holding, Steps later);
  std::string declaration_of(const Holding& holding);
  void print_body(const Statement& test, Steps body);
  bool print_range_loop(const Statement& loop);

  CxxSpelling& cxx_;
};

}  // namespace lorimer::program
