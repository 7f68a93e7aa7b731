#include "base/regex.h"

namespace lorimer {

std::regex regex_of(const std::string& pattern) {
  return std::regex(pattern);
}

}  // namespace lorimer
