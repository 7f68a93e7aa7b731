#include "results/table.h"

#include <gmock/gmock.h>

namespace lorimer::results {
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

}  // namespace
}  // namespace lorimer::results
