// The project's sources for the page, with the lines that the emitted harnesses reached and missed.
#pragma once

#include "ship/report/work.h"

namespace lorimer::report {

/// Neighbouring lines that fared alike, each after its number.
struct Passage {
  /// "reached", "missed", or empty for lines without code.
  std::string state;
  std::string text;
  LORIMER_FIELDS(state, text)
};

struct Listing {
  std::string file;
  int reached = 0;
  /// The lines that hold code.
  int total = 0;
  /// None if the file is gone, or would make the page too large.
  std::vector<Passage> passages;
  LORIMER_FIELDS(file, reached, total, passages)
};

/// The files with most lines reached come first.
std::vector<Listing> listings(const Work& work);

}  // namespace lorimer::report
