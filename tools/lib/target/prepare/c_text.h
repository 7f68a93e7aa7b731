// The little that preparation reads from C files without a compiler.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::prepare {

/// The names in its #include lines, as written.
Strings included_names(std::string_view code);

/// The macros that its #if, #ifdef, #ifndef and #elif lines mention, other than its include guard.
Strings tested_macros(std::string_view code);

/// Whether it defines main(), other than under a condition: a library's file may hold a self-test there.
bool defines_main(std::string_view code);

inline bool is_harness(std::string_view code) {
  return has_text(code, "LLVMFuzzerTestOneInput");
}

}  // namespace lorimer::prepare
