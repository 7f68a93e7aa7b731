#include "base/table.h"

#include <gmock/gmock.h>

namespace lorimer {
namespace {

TEST(Table, KeepsAProjectsTextAsTextInCsv) {
  const Table table = {.header = {"name", "note"}, .rows = {{"=cmd()", "a,\"b\"\nc"}}};
  EXPECT_EQ(csv(table), "name,note\r\n'=cmd(),\"a,\"\"b\"\"\nc\"\r\n");
}

TEST(Table, KeepsAProjectsTextAsTextInMarkdown) {
  const Table table = {.header = {"name"}, .rows = {{"a|<b>"}}};
  EXPECT_THAT(markdown(table),
              testing::Not(testing::AnyOf(testing::HasSubstr("a|"), testing::HasSubstr("<b>"))));
}

TEST(Counts, AreGroupedAndKeepAMediansHalf) {
  EXPECT_EQ(count_text(1002003), "1,002,003");
  EXPECT_EQ(count_text(999.5), "999.5");
}

TEST(Counts, AgreeWithTheirNouns) {
  EXPECT_EQ(counted(1, "branch"), "1 branch");
  EXPECT_EQ(counted(2, "harness"), "2 harnesses");
  EXPECT_EQ(counted(0, "seed"), "0 seeds");
}

}  // namespace
}  // namespace lorimer
