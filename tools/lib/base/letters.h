// What names may be made of.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace lorimer {

/// Of a C identifier or number.
inline bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Whether it holds only letters, digits, _ and the `marks`.
inline bool is_plain(std::string_view text, std::string_view marks = "") {
  return std::ranges::all_of(text, [marks](char letter) {
    return is_word_letter(letter) || marks.find(letter) != std::string_view::npos;
  });
}

}  // namespace lorimer
