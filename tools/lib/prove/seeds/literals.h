// The documents that a project's tests spell out in C.
#pragma once

#include "base/text.h"

namespace lorimer::seeds {

/// The bytes of each run of adjacent string literals and of each list of byte values, in order. A macro
/// that the file defines as text is expanded; any other name between two literals is passed over.
Strings literals_in(std::string_view source);

/// The bytes that the inside of a C string literal stands for.
std::string unescape(std::string_view text);

}  // namespace lorimer::seeds
