// The little that preparation reads from C files without a compiler.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::prepare {

/// The names in its #include lines, as written.
Strings included_names(std::string_view code);

/// Whether it defines main() outside every #if: a library's file may hold a self-test inside one.
bool defines_main(std::string_view code);

/// The macro under which a one-header library holds its definitions. Empty for any other header.
std::string implementation_macro(std::string_view code);

}  // namespace lorimer::prepare
