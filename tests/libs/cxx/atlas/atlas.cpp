#include "atlas.h"

#include <fstream>

Atlas::Atlas(const std::string& title) : title_(title) {}

bool Atlas::unfold() {
  if (title_.empty() || title_[0] == 'q') return false;
  std::ifstream file(title_);
  for (char sign = 0; file.get(sign);) {
    if (sign == 'o') {
      ++towns_;
    } else if (sign == '~') {
      if (++rivers_ > towns_) return false;
    } else if (sign == '\n') {
      if (towns_ == 0) return false;
    } else if (sign != '.') {
      return false;
    }
  }
  return towns_ > 0;
}
