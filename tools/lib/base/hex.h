// Bytes as text, for those that must travel in JSON.
#pragma once

#include <boost/algorithm/hex.hpp>

#include "base/text.h"

namespace lorimer {

inline Strings to_hex(Strings pieces) {
  for (std::string& piece : pieces) piece = boost::algorithm::hex_lower(piece);
  return pieces;
}

inline Strings from_hex(Strings pieces) {
  for (std::string& piece : pieces) piece = boost::algorithm::unhex(piece);
  return pieces;
}

}  // namespace lorimer
