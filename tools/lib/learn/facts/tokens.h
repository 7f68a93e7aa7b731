// What of the code's literals may stand in an input, as the inside of a C string literal.
#pragma once

#include "learn/facts/syntax.h"

namespace lorimer::facts {

/// Of a string literal or a list of bytes. Empty for a message or a printf format: a library writes those.
std::string token_in(Node literal);
/// Of a string literal with its quotes.
std::string token_in(std::string_view text);

/// The four bytes of a constant that is too large to be a size, in both orders: a magic number or a tag.
std::vector<std::string> magic_tokens(Node constant);

}  // namespace lorimer::facts
