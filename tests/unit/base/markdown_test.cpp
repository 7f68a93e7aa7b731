#include "base/markdown.h"

#include <gtest/gtest.h>

namespace lorimer {
namespace {

TEST(Markdown, CodeCannotEndItsOwnSpan) {
  EXPECT_EQ(markdown_code("<b>.c"), "`<b>.c`");
  EXPECT_EQ(markdown_code("`a``\n<b>"), "``` `a`` <b> ```");
}

TEST(Markdown, CodeCannotEndItsOwnBlock) {
  EXPECT_EQ(markdown_block("a\n"), "```\na\n```");
  EXPECT_EQ(markdown_block("```\n<b>"), "````\n```\n<b>\n````");
}

}  // namespace
}  // namespace lorimer
