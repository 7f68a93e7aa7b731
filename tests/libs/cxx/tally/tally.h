// Counts of letters, read from text.
#pragma once

#include <cstddef>
#include <vector>

namespace tally {

class Rules {
 public:
  void set_strict(bool strict) { strict_ = strict; }
  bool is_strict() const { return strict_; }

 private:
  bool strict_ = false;
};

struct Counts {
  std::vector<int> values;
};

bool read(const char* data, size_t size, const Rules& rules, Counts& counts);
int largest(const Counts& counts);

class Dice {
 public:
  /// Replaces the counts by made-up ones.
  bool roll(Counts& counts) const;

 private:
  int sides_ = 6;
};

class Legend {
 public:
  explicit Legend(const Rules& rules);
  int width() const;

 private:
  int columns_ = 1;
};

}  // namespace tally
