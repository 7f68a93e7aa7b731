// A program's routines and statements, as C has them. cxx_printer.h adds what C++ says otherwise.
#pragma once

#include <memory>
#include <span>

#include "learn/program/print.h"
#include "learn/program/spelling.h"

namespace lorimer::program {

class Printer {
 public:
  Printer(const Program& program, const facts::Facts& facts);
  virtual ~Printer() = default;
  std::vector<Line> print();

 protected:
  using Steps = std::span<const Statement>;

  /// What stands before the routines.
  virtual void preamble();
  virtual std::string head(const Routine& routine) const;
  virtual void body_of(const Routine& routine) { block(routine.body); }
  /// Prints the first of the steps, and returns how many that took up.
  virtual size_t first_of(Steps steps);
  /// As a case of a switch, or as a block of its own.
  virtual bool needs_braces(const Statement& step) const;

  template <class Dialect>
  Dialect& spell_with() {
    spelling_ = std::make_unique<Dialect>(typing_, scope_);
    return static_cast<Dialect&>(*spelling_);
  }

  void say(std::string text);
  void block(Steps steps);
  /// The body of a loop, which needs no second pair of braces.
  void turn(Steps body);
  /// Ends an `if`. One short statement needs no braces.
  void close_condition();
  /// A name that nothing else in the routine has.
  std::string made_up(const std::string& stem);

  const Program& program_;
  Typing typing_;
  Scope scope_;
  bool after_success_ = false;

 private:
  void comment(const std::string& text);
  void order_callees(const Routine& routine);
  void order(const Routine& routine);
  void announce();
  void define(const Routine& routine);
  void clear_shared();
  void declare(const Statement& step, Steps later);
  void conditional(const Statement& step, std::string_view lead = "");
  void leave_unless(const Statement& step, const Statement& exit);
  void loop(const Statement& step);
  void branch(const Statement& step);
  void choice(const Statements& branches);
  void statement(const Statement& step, Steps later);

  std::unique_ptr<Spelling> spelling_;
  std::set<std::string> seen_;
  std::vector<const Routine*> ordered_;
  std::vector<Line> lines_;
  const Routine* routine_ = nullptr;
  /// The statement after which the routine ends.
  const Statement* last_ = nullptr;
  std::set<std::string> addressed_;
  Strings made_up_;
};

}  // namespace lorimer::program
