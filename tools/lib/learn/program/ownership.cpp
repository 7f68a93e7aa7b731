#include "learn/program/ownership.h"

#include <span>

#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

enum State : uint8_t { kPlain = 1, kOwned = 2, kTaken = 4 };

struct Held {
  std::string_view name;
  /// The States that it has on any path to here.
  uint8_t states = kPlain;
  /// A parameter or a shared variable, which another routine may have made.
  bool foreign = false;

  bool operator==(const Held&) const = default;
};

/// All the paths that reach one place.
struct Paths {
  std::vector<Held> variables;
  bool any = true;

  Held* find(std::string_view name) {
    const auto found = std::find_if(variables.rbegin(), variables.rend(),
                                    [&](const Held& held) { return held.name == name; });
    return found == variables.rend() ? nullptr : &*found;
  }

  void join(const Paths& other) {
    if (!other.any) return;
    for (size_t i = 0; i < variables.size(); ++i)
      variables[i].states = (any ? variables[i].states : 0) | other.variables[i].states;
    any = true;
  }

  void check_released(size_t first) const {
    for (size_t i = first; any && i < variables.size(); ++i) {
      if ((variables[i].states & kOwned) == 0) continue;
      throw Breach("{} is {} released", variables[i].name,
                   variables[i].states == kOwned ? "never" : "not always");
    }
  }
};

void check_mentions(const Statement& statement, Paths& paths) {
  const auto check = [&](const Expression& part) {
    const Held* held = part.form == Form::kVariable ? paths.find(part.name) : nullptr;
    if (held == nullptr || (held->states & kTaken) == 0) return;
    if (contains(statement.takes, part.name)) throw Breach("{} is released twice", part.name);
    if (!contains(statement.makes, part.name)) throw Breach("{} is used after it is released", part.name);
  };
  each_part(statement.value, check);
  if (statement.target.form != Form::kVariable) each_part(statement.target, check);
}

void change_hands(const Statement& statement, Paths& paths) {
  if (!paths.any) return;
  for (const std::string& name : statement.takes) {
    Held& held = *paths.find(name);
    if ((held.states & kTaken) != 0) throw Breach("{} is released twice", name);
    if (held.states != kOwned && !(held.foreign && held.states == kPlain))
      throw Breach("{} is released where it is not owned", name);
    held.states = kTaken;
  }
  Held* assigned = statement.target.form == Form::kVariable ? paths.find(statement.target.name) : nullptr;
  if (assigned != nullptr && (assigned->states & kOwned) == 0) assigned->states = kPlain;
  for (const std::string& name : statement.makes) {
    Held& held = *paths.find(name);
    if ((held.states & kOwned) != 0) throw Breach("{} is made again before it is released", name);
    held.states = kOwned;
  }
}

class Follower {
 public:
  /// Variables before `first_own` outlast the routine.
  explicit Follower(size_t first_own) : first_own_(first_own) {}

  void follow(std::span<const Statement> statements, Paths& paths) {
    const size_t outer = paths.variables.size();
    for (const Statement& statement : statements) {
      if (paths.any) step(statement, paths);
    }
    paths.check_released(outer);
    paths.variables.resize(outer);
  }

 private:
  void step(const Statement& statement, Paths& paths) {
    check_mentions(statement, paths);
    if (statement.kind == Kind::kIf) {
      Paths otherwise = paths;
      change_hands(statement, paths);
      follow(statement.body, paths);
      follow(statement.otherwise, otherwise);
      return paths.join(otherwise);
    }
    if (statement.kind == Kind::kDeclare && statement.variable) {
      paths.variables.push_back({statement.variable->name});
    } else if (statement.kind == Kind::kLoop) {
      loop(statement, paths);
    } else if (statement.kind == Kind::kChoice) {
      choice(statement, paths);
    } else {
      follow(statement.body, paths);
    }
    change_hands(statement, paths);
    if (statement.kind == Kind::kReturn) {
      paths.check_released(first_own_);
      paths.any = false;
    } else if (statement.kind == Kind::kBreak) {
      paths.check_released(exits_.back().variables.size());
      exits_.back().join(paths);
      paths.any = false;
    }
  }

  void choice(const Statement& statement, Paths& paths) {
    const Paths before = paths;
    paths.any = statement.body.empty();
    for (const Statement& branch : statement.body) {
      Paths taken = before;
      follow({&branch, 1}, taken);
      paths.join(taken);
    }
  }

  void loop(const Statement& statement, Paths& paths) {
    const size_t outer = paths.variables.size();
    if (statement.variable) paths.variables.push_back({statement.variable->name});
    exits_.push_back(paths);
    for (std::vector<Held> before; before != paths.variables;) {
      before = paths.variables;
      Paths round = paths;
      follow(statement.body, round);
      for (size_t i = 0; round.any && i < before.size(); ++i) {
        if (before[i].states == kOwned && round.variables[i].states != kOwned)
          throw Breach("{} is released inside a loop", before[i].name);
      }
      paths.join(round);
    }
    paths.join(exits_.back());
    exits_.pop_back();
    paths.check_released(outer);
    paths.variables.resize(outer);
  }

  size_t first_own_;
  /// For each enclosing loop, the paths that leave it early.
  std::vector<Paths> exits_;
};

}  // namespace

bool check_ownership(const Program& program, const Routine& routine) {
  Paths paths;
  for (const facts::Variable& shared : program.shared) paths.variables.push_back({shared.name, kPlain, true});
  const size_t first_own = &routine == program.routines.data() ? 0 : paths.variables.size();
  for (const facts::Variable& parameter : routine.type.parameters)
    paths.variables.push_back({parameter.name, kPlain, true});
  Follower(first_own).follow(routine.body, paths);
  paths.check_released(first_own);
  return paths.any;
}

}  // namespace lorimer::program
