// The routines of a plan that make, configure and use each type of object, written as they are asked for.
#pragma once

#include <functional>

#include "write/rules/lineup.h"

namespace lorimer::rules {

class Routines {
 public:
  Routines(const Cast& cast, const Lineup& lineup) : cast_(cast), lineup_(lineup) {}

  /// The snippet's steps, after those that fetch or make the objects that are not in `scope`.
  plan::Steps bound(const plan::Snippet& snippet, plan::Steps steps, const Strings& scope);

  /// Has each product used where it is alive.
  void use_products(const plan::Snippet& snippet, plan::Steps& steps);

  plan::Steps use(const plan::Handle& handle);
  /// Enablers, handlers and options, for an object in its usual variable.
  plan::Steps configure(const std::string& object);
  /// Options alone.
  plan::Steps adjust(const std::string& object);

  /// Changes to its public fields.
  plan::Steps tune(const std::string& object);

  /// The name of a routine that returns a new object, or NULL. A `spare` one is not on the main path.
  std::string maker(const std::string& object, const std::string& kind, bool spare);
  Snippets makers(const std::string& object, const std::string& kind) const;

  /// Whether a call makes another object of the kind that takes the input. That one is fed too.
  bool feeds_offspring() const;

  void add(plan::Routine routine);
  /// Adds them to a plan that has its main routine, with the variables that they need.
  void move_into(plan::Plan& plan);

 private:
  plan::Step optional_call(const plan::Snippet& snippet, const std::string& home);
  plan::Steps call(const std::string& prefix, const plan::Handle& handle,
                   const std::function<plan::Steps()>& body);
  plan::Steps some_of(const Snippets& snippets, const std::string& home, int fewest);

  const Cast& cast_;
  const Lineup& lineup_;
  std::set<std::string> begun_;
  Strings called_once_;
  std::vector<plan::Routine> routines_;
};

}  // namespace lorimer::rules
