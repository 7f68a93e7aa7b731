// The names of C++ functions, as symbols, stacks and headers give them.
#pragma once

#include <string>
#include <string_view>

namespace lorimer {

/// Any other symbol stays as it is.
std::string demangled(const std::string& symbol);

/// The qualified name alone: "int ns::Node::as<int>() const" gives "ns::Node::as". So overloads and
/// instances of a template share one, and a lambda has that of its function.
std::string plain_name(std::string_view function);

/// The same without its scopes: "as".
std::string member_name(std::string_view function);

/// Whether a plain name is of the standard library or the compiler's run time.
bool is_standard_name(std::string_view name);

}  // namespace lorimer
