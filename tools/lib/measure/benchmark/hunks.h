// Line numbers across two versions of a file.
#pragma once

#include <set>

#include "base/text.h"

namespace lorimer::benchmark {

/// Lines that were replaced. Where a count is 0, the start is the line before the gap.
struct Hunk {
  int old_start = 0;
  int old_count = 0;
  int new_start = 0;
  int new_count = 0;
};

/// Of a unified diff of one file, without context.
std::vector<Hunk> hunks_in(std::string_view diff);

/// The old lines that go, and for a pure addition the one that follows it.
std::set<int> changed_lines(const std::vector<Hunk>& hunks);

/// Where a line of the new version stood in the old one; for an added line, where its hunk begins.
int line_before(const std::vector<Hunk>& hunks, int line);

}  // namespace lorimer::benchmark
