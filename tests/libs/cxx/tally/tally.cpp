#include "tally.h"

namespace tally {

bool read(const char* data, size_t size, const Rules& rules, Counts& counts) {
  if (size < 2 || data[0] != 'T' || data[1] != ':') return false;
  counts.values.assign(1, 0);
  for (size_t i = 2; i < size; ++i) {
    if (data[i] == '\n') break;
    if (data[i] == ',') {
      counts.values.push_back(0);
    } else if (data[i] == '|') {
      ++counts.values.back();
    } else if (data[i] == '/') {
      counts.values.back() += 5;
    } else if (rules.is_strict()) {
      return false;
    }
  }
  return true;
}

int largest(const Counts& counts) {
  int most = 0;
  for (const int value : counts.values) {
    if (value > most) most = value;
  }
  return most;
}

bool Dice::roll(Counts& counts) const {
  counts.values.clear();
  for (int side = 0; side < sides_; ++side) counts.values.push_back(side % 2 == 0 ? side : 1);
  return sides_ > 0;
}

Legend::Legend(const Rules& rules) {
  if (rules.is_strict()) columns_ = 3;
}

int Legend::width() const {
  int all = 0;
  for (int column = 0; column < columns_; ++column) all += column == 0 ? 8 : 4;
  return all;
}

}  // namespace tally
