#include "measure/benchmark/hunks.h"

#include <gmock/gmock.h>

namespace lorimer::benchmark {
namespace {

using testing::ElementsAre;

// Two lines added after 2, line 5 replaced, lines 8 and 9 removed.
constexpr std::string_view kDiff =
    "--- a\n+++ b\n@@ -2,0 +3,2 @@\n+x\n+y\n@@ -5 +7 @@ f\n-a\n+b\n@@ -8,2 +9,0 @@\n-c\n-d\n";

TEST(Hunks, AnAdditionStandsForTheLineAfterIt) {
  EXPECT_THAT(changed_lines(hunks_in(kDiff)), ElementsAre(3, 5, 8, 9));
}

TEST(Hunks, LinesAreTracedBackThroughEarlierChanges) {
  std::vector<int> before;
  for (int line = 1; line <= 10; ++line) before.push_back(line_before(hunks_in(kDiff), line));
  EXPECT_THAT(before, ElementsAre(1, 2, 3, 3, 3, 4, 5, 6, 7, 10));
}

}  // namespace
}  // namespace lorimer::benchmark
