// A call of a C++ API as text. The executor's thunks and a harness both take it from here, so what was
// tried is what is printed.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::program {

/// With classes and enums under their C++ names.
facts::Type in_cxx(facts::Type type, const facts::Facts& facts);

/// An argument that takes no parameter, or one made of `bytes`, an expression of the type FuzzBytes.
std::string made_argument(const facts::Argument& argument, const std::string& bytes = "");

/// The object of a method comes first, as a name or as `*pointer`. A constructor gives a temporary. Not for
/// a destructor or an item.
std::string invocation(const facts::Native& native, Strings arguments);

/// The clauses that follow a `try` block, with their empty bodies.
std::string handlers(const facts::Cxx& cxx);

inline bool is_filled_string(const facts::Argument& argument) {
  return argument.pass == facts::Pass::kScratch && argument.type == "std::string";
}

}  // namespace lorimer::program
