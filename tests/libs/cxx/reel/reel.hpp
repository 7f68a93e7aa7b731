// Expands runs such as "3a2(bc)". All of it is in this header.
#pragma once

#include <cassert>
#include <string>

namespace reel {
namespace detail {

template <class Iterator>
bool expand_group(Iterator& at, Iterator end, std::string& out, int depth) {
  assert(depth <= 3);
  while (at != end && *at != ')') {
    int count = 1;
    if (*at >= '2' && *at <= '9') count = *at++ - '0';
    if (at == end) return false;
    std::string piece;
    if (*at != '(') {
      if (*at < 'a' || *at > 'z') return false;
      piece = *at;
    } else if (depth == 3 || !expand_group(++at, end, piece, depth + 1) || at == end) {
      return false;
    }
    ++at;
    while (count-- > 0 && out.size() < 1000) out += piece;
  }
  return true;
}

}  // namespace detail

template <class Iterator>
bool expand(Iterator first, Iterator last, std::string& out) {
  return detail::expand_group(first, last, out, 0) && first == last;
}

}  // namespace reel
