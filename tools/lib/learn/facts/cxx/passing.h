// How one C++ argument or result looks from C.
#pragma once

#include "learn/facts/cxx/model.h"

namespace lorimer::facts::cxx {

struct Passing {
  Argument argument;
  /// As many as its width.
  std::vector<Parameter> parameters;
};

/// None if a harness has nothing to give. An instance of a template takes pointers for iterators.
std::optional<Passing> passing_of(const CxxParameter& parameter, const Model& model, bool is_instance);

/// With the result's type in C. None for an iterator, which only a loop may hold.
std::optional<std::pair<Yield, Type>> yield_of(const CxxType& result, const Model& model);

/// Whether a harness holds and passes instances of the class, and does not merely take them for bytes.
bool is_object(const CxxType& type, const Model& model);

Type pointer_to(const std::string& name, bool constant = false);

/// With no word of the body, a parameter is used as its type allows.
std::set<Use> uses_by_type(const Type& type, const Types& types);

}  // namespace lorimer::facts::cxx
