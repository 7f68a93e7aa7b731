// The keywords of lexers that lex generates. Their C code holds only tables of numbers.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::seeds {

/// The fixed words among the patterns of a specification, as the insides of C literals.
Strings keywords_in(std::string_view specification);

/// Those of all the specifications among the sources.
Strings lexer_keywords(const Path& source);

}  // namespace lorimer::seeds
