#include "ship/report/figures.h"

#include <fmt/core.h>

#include <cmath>

namespace lorimer::report {

std::string percent(long part, long whole) {
  return whole == 0 ? "–" : fmt::format("{:.1f}%", 100.0 * part / whole);
}

std::string duration(double seconds) {
  const long whole = std::lround(seconds);
  return whole < 60 ? fmt::format("{:.1f} s", seconds)
                    : fmt::format("{} min {:02} s", whole / 60, whole % 60);
}

std::string megabytes(long kilobytes) {
  return count_text(std::lround(kilobytes / 1024.0)) + " MB";
}

}  // namespace lorimer::report
