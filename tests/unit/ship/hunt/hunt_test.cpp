#include <gmock/gmock.h>

#include "ship/hunt/aim.h"
#include "ship/hunt/complaint.h"
#include "ship/hunt/rota.h"

namespace lorimer::hunt {
namespace {

using testing::ElementsAre;
using testing::Pair;

const Path kSources = "/w/src/lib";

TEST(Rota, FavoursWhatGainsAndGivesNothingUp) {
  Rota rota(3, 600);
  std::array<double, 3> seconds = {};
  for (double spent = 0; spent < 600;) {
    const Rota::Turn turn = rota.next();
    seconds.at(turn.runner) += turn.seconds;
    spent += turn.seconds;
    rota.report(turn, turn.runner == 1 ? 50 : 0, true);
  }
  EXPECT_GT(seconds[1], 2 * seconds[0]);
  EXPECT_GT(std::min(seconds[0], seconds[2]), 30);
}

TEST(Aim, ReadsAddedChangedAndRemovedLines) {
  const Changes changes =
      changes_in("--- a.c\n+++ a.c\n@@ -3 +3 @@ f\n-x\n+y\n@@ -9,0 +10,2 @@\n@@ -20,2 +21,0 @@\n");
  EXPECT_THAT(changes.at("a.c"), ElementsAre(Pair(3, 3), Pair(10, 11), Pair(21, 21)));
}

TEST(Complaint, AValueThatTheHarnessNeverSetIsNotTheProjects) {
  const auto made_in = [](const std::string& file) {
    return read_complaint(
               "==1==WARNING: MemorySanitizer: use-of-uninitialized-value\n"
               "    #0 0x1 in parse /w/src/lib/a.c:7:3\n    #1 0x2 in run /w/src/a_fuzzer.c:9:1\n\n"
               "  Uninitialized value was created by a heap allocation\n"
               "    #0 0x3 in malloc (/w/out/a+0x3)\n    #1 0x4 in make " +
                   file +
                   ":2:1\n"
                   "SUMMARY: MemorySanitizer: use-of-uninitialized-value a.c:7:3\n",
               kSources)
        .value_or(Complaint());
  };
  EXPECT_TRUE(made_in("/w/src/lib/a.c").projects_own);
  EXPECT_FALSE(made_in("/w/src/a_fuzzer.c").projects_own);
  EXPECT_THAT(made_in("/w/src/a_fuzzer.c").frames, ElementsAre("parse a.c:7"));
}

TEST(Complaint, TellsWhetherTheAllocationFailedInTheCallThatFaults) {
  const auto faulting_at = [](const std::string& line) {
    return read_complaint(
               "Allocation 3 fails\n    #0 0x1 in malloc /w/src/a_fuzzer.c:90:1\n"
               "    #1 0x1 in grow /w/src/lib/a.c:4:1\n    #2 0x2 in run /w/src/a_fuzzer.c:9:1\n"
               "==1==ERROR: AddressSanitizer: SEGV on unknown address\n"
               "    #0 0x1 in put /w/src/lib/a.c:7:3\n    #1 0x2 in run /w/src/a_fuzzer.c:" +
                   line +
                   ":1\n"
                   "SUMMARY: AddressSanitizer: SEGV a.c:7:3\n",
               kSources)
        .value_or(Complaint());
  };
  EXPECT_EQ(faulting_at("9").failed_allocation, 3);
  EXPECT_TRUE(faulting_at("9").in_same_call);
  EXPECT_FALSE(faulting_at("10").in_same_call);
}

}  // namespace
}  // namespace lorimer::hunt
