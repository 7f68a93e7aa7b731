#include "learn/program/print.h"

#include "learn/program/cxx_printer.h"

namespace lorimer::program {

std::vector<Line> print(const Program& program, const facts::Facts& facts) {
  return facts.cxx ? CxxPrinter(program, facts).print() : Printer(program, facts).print();
}

std::string text_of(const std::vector<Line>& lines) {
  std::string text;
  for (const Line& line : lines) text += line.text + "\n";
  return text;
}

std::string text_of(const Expression& expression, const facts::Facts& facts) {
  const Typing typing(facts);
  Scope scope(typing, {});
  scope.add("input", {"FuzzBytes"});
  return facts.cxx ? CxxSpelling(typing, scope).plain(expression) : Spelling(typing, scope).plain(expression);
}

}  // namespace lorimer::program
