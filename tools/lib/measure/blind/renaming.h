// A file's text with the library's names replaced by noise.
#pragma once

#include <map>

#include "base/files.h"
#include "base/text.h"

namespace lorimer::blind {

/// From each name to its noise.
using Names = std::map<std::string, std::string>;

struct Renaming {
  /// Functions and function-like macros, in every kind of file.
  Names functions;
  /// Parameters, wherever C has that identifier.
  Names parameters;
  /// Parameters whose name others own too, such as the C library: only inside the public functions.
  Names local_parameters;
};

/// Ten consonants, so that it holds no word.
std::string noise_for(const std::string& name, long seed);

/// A source or header, or a template of one.
bool is_c_file(const Path& file);

/// Also drops the comments. Every line keeps its number.
std::string renamed_c(std::string_view code, const Renaming& renaming);

/// For symbol lists, build files, grammars and other languages. What names a file stays, and so does a
/// plain word, unless it stands alone on its line or before a parenthesis.
std::string renamed_text(std::string_view text, const Names& functions);

}  // namespace lorimer::blind
