// C declarations, read into types.
#pragma once

#include "learn/facts/syntax.h"
#include "learn/facts/types.h"

namespace lorimer::facts {

struct Declared {
  Variable variable;
  Node initializer;
  /// A function itself, not a pointer to one.
  bool is_function = false;
  bool is_static = false;
  bool is_extern = false;
};

/// What a declaration, typedef, parameter, field, type name or function definition declares. The
/// structures, enums and typedefs that it defines are added to `types`.
std::vector<Declared> read_declaration(Node declaration, Types& types);

}  // namespace lorimer::facts
