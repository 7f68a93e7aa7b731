// From libclang's types to ours.
#pragma once

#include <set>

#include "learn/facts/clang_unit.h"
#include "learn/facts/types.h"

namespace lorimer::facts {

/// Adds to `types` whatever the types that it reads mention, with sizes and offsets.
class TypeReader {
 public:
  /// What is declared outside `tree` is the system's.
  TypeReader(const ClangUnit& unit, Path tree, Types& types);

  /// The type of a function, variable, parameter or field, or the one that a declaration defines.
  Type type_of(CXCursor declaration);

  /// The key of a structure or an enum.
  std::string key_of(CXCursor tag);

 private:
  /// `declaration` has the names of the parameters, if the type is a function's.
  Type read(CXType type, CXCursor declaration);
  Type read_function(CXType type, CXCursor declaration);
  std::string base_of(CXType type);
  void define_alias(CXCursor alias);
  void define_enum(CXCursor definition, const std::string& key);
  void read_fields(CXType structure, long offset, std::vector<Variable>& fields);
  bool is_system(CXCursor declaration) const;

  Path tree_;
  Types& types_;
  /// Structures and enums without a tag, with the first typedef that names each.
  std::vector<std::pair<CXCursor, std::string>> owners_;
  std::set<std::string> defined_;
};

/// The basic types, and the typedefs and structures of the standard headers.
Types standard_types();

}  // namespace lorimer::facts
