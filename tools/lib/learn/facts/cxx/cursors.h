// Questions about C++ that libclang's cursors answer.
#pragma once

#include <functional>
#include <optional>

#include "learn/facts/clang_unit.h"

namespace lorimer::facts::cxx {

/// A function, method, constructor, destructor or conversion, or a template of one.
bool is_function(CXCursor cursor);
/// A class or a structure, and no template.
bool is_class(CXCursor cursor);
/// Whatever may hold declarations, other than a function.
bool is_scope(CXCursor cursor);
/// By custom, what such a namespace holds is in the header only because the compiler needs it.
bool is_private_namespace(CXCursor scope);
bool is_null(CXCursor cursor);
/// At namespace scope, or a static member.
bool is_global(CXCursor variable);

/// As a client writes it.
std::string qualified_name(CXCursor declaration);
/// As `plain_name` gives it for the symbol, and so with inline namespaces.
std::string key_of(CXCursor declaration);
/// The declaration that an instance was made from, or else itself.
CXCursor pattern_of(CXCursor declaration);
std::vector<CXCursor> parameters_of(CXCursor function);

/// Parents first. Nothing below a cursor is visited if `visit` returns false.
void each_below(CXCursor root, const std::function<bool(CXCursor)>& visit);
/// Without the conversions, temporaries and parentheses round it.
CXCursor bare(CXCursor expression);
std::optional<long> integer_in(CXCursor cursor);

}  // namespace lorimer::facts::cxx
