// From libclang's types, functions and arguments to those of the model.
#pragma once

#include "learn/facts/cxx/cursors.h"
#include "learn/facts/cxx/model.h"
#include "learn/facts/preprocess.h"
#include "target/project/project.h"

namespace lorimer::facts::cxx {

/// It adds to the model the classes and enums that it meets.
class Reader {
 public:
  Reader(const project::Project& project, Originals& originals, Model& model)
      : model(model), project_(project), originals_(originals) {}

  /// Relative to the tree. Empty for what lies outside it.
  std::string file_of(CXCursor cursor) const;
  bool is_public(CXCursor cursor) const { return contains(project_.public_files, file_of(cursor)); }

  /// A type's name as it means the same with any standard library, and with the project's aliases.
  std::string portable(std::string name, bool with_aliases = true) const;
  CxxType type_of(CXType type);
  /// The index of a public function in the model, to which it is added if it is new. None if a harness
  /// cannot call it.
  std::optional<size_t> callable_for(CXCursor function);
  /// A constant, constants joined by |, a literal or a variable's name. Empty for anything else.
  std::string text_of(CXCursor expression) const;

  Model& model;

 private:
  void read_class(CXCursor declaration, CxxType& type, CXType canonical);
  void read_members(CXCursor definition, const std::string& name);
  void read_enum(CXCursor declaration, CxxType& type);
  bool adopts(CXCursor function);
  Callable read_function(CXCursor function);
  std::string template_arguments(CXCursor function) const;

  const project::Project& project_;
  Originals& originals_;
};

}  // namespace lorimer::facts::cxx
