// Where an input's document ends and its trailer of choices begins.
#pragma once

#include <string_view>

namespace lorimer::harness {

/// An input that is shorter than the trailer is all document.
inline std::string_view document_of(std::string_view input, size_t trailer_size) {
  return input.size() < trailer_size ? input : input.substr(0, input.size() - trailer_size);
}

}  // namespace lorimer::harness
