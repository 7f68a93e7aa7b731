#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

void reach(const Program& program, const Statements& statements, bool through_accepts,
           std::set<std::string>& reached) {
  const auto follow = [&](const Expression& part) {
    const Routine* routine = names_function(part) ? find_routine(program, part.name) : nullptr;
    if (routine != nullptr && reached.insert(part.name).second)
      reach(program, routine->body, through_accepts, reached);
  };
  for (const Statement& statement : statements) {
    each_part(statement.target, follow);
    each_part(statement.value, follow);
    if (through_accepts || !statement.accepts) reach(program, statement.body, through_accepts, reached);
    reach(program, statement.otherwise, through_accepts, reached);
  }
}

}  // namespace

std::set<std::string> reached_routines(const Program& program, bool through_accepts) {
  if (program.routines.empty()) return {};
  std::set<std::string> reached = {program.routines[0].name};
  reach(program, program.routines[0].body, through_accepts, reached);
  return reached;
}

}  // namespace lorimer::program
