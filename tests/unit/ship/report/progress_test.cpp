#include "ship/report/progress.h"

#include <gtest/gtest.h>

namespace lorimer::report {
namespace {

TEST(Progress, TellsStepsWithCountsAndTime) {
  Progress progress("kv");
  EXPECT_EQ(progress.status(0), "");
  progress.hear("kv: building");
  EXPECT_EQ(progress.status(5), "kv  0:05  step 2 of 6: building");
  progress.hear("kv: reading the code");
  progress.hear("facts: 3 public functions; 7 definitions, 0 of them with a parse error");
  progress.hear("kv: a step of tomorrow");
  EXPECT_EQ(progress.status(9),
            "kv  0:09  step 3 of 6: learning the API of 3 functions (a step of tomorrow)");
  EXPECT_EQ(progress.hear("[2/12] stage 4: kv_parse (model)"), Strings());
  EXPECT_EQ(progress.status(61), "kv  1:01  step 4 of 6: writing harnesses (2 of 12: kv_parse)");
}

TEST(Progress, ShowsNotesAtOnceAndDetailOnlyBeforeAFailure) {
  Progress progress("kv");
  EXPECT_EQ(progress.hear("an earlier detail"), Strings());
  progress.hear("kv: building");
  EXPECT_EQ(progress.hear("note: no remote"), Strings{"note: no remote"});
  EXPECT_EQ(progress.hear("prepare: it failed"), Strings());
  EXPECT_FALSE(progress.failed());
  EXPECT_EQ(progress.hear("make[1]: *** [project.mk:33: project.json] Error 1"),
            (Strings{"kv: building", "prepare: it failed"}));
  EXPECT_TRUE(progress.failed());
}

}  // namespace
}  // namespace lorimer::report
