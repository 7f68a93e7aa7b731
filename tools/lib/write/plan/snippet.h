// One call of the project with all that it needs, ready to be merged into a plan.
#pragma once

#include "write/plan/plan.h"

namespace lorimer::plan {

/// The holes of a snippet: after the call succeeded, after it failed, and between two chunks of input.
inline const std::string kThen = "then";
inline const std::string kElse = "else";
inline const std::string kBetween = "between";
/// Where the bytes that the call wrote are at hand.
inline const std::string kProduced = "produced";

/// A variable that holds one of the project's objects.
struct Handle {
  std::string variable;
  /// A node of the flow graph.
  std::string object;
  bool owned = false;
  bool constant = false;
  LORIMER_SPARSE_FIELDS(variable, object, owned, constant)

  /// The holes in which a product is alive, and in which it is released.
  std::string use_hole() const { return "use " + variable; }
  std::string release_hole() const { return "release " + variable; }
};

struct Snippet {
  std::string function;
  /// What must be in scope. The snippet disposes of those that are owned.
  std::vector<Handle> given;
  std::vector<Handle> products;
  /// Choices and buffers, which stay outside any loop around `steps`.
  Steps setup;
  Steps steps;
  /// Callbacks and other routines that it mentions.
  std::vector<Routine> routines;
  /// An expression for the bytes that the call wrote, in the hole kProduced.
  std::string produced;
  LORIMER_SPARSE_FIELDS(function, given, products, setup, steps, routines, produced)

  Steps whole() const {
    Steps all = setup;
    append(all, steps);
    return all;
  }
};

}  // namespace lorimer::plan
