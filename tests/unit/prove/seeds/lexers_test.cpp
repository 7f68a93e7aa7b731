#include "prove/seeds/lexers.h"

#include <gtest/gtest.h>

namespace lorimer::seeds {
namespace {

TEST(Lexers, FixedWordsAmongTheRulesAreKeywords) {
  const Strings keywords = keywords_in(
      "digit [0-9]\n"
      "%%\n"
      "link|ether  return LINK;\n"
      "<INITIAL,TEXT>\"else if\" { return ELSE; }\n"
      "  indented();\n"
      "{digit}+|0x[a-f]+ return NUMBER;\n"
      "\"+\"|\"+=\" return PLUS;\n"
      "%%\n"
      "int yywrap(void);\n");
  EXPECT_EQ(keywords, (Strings{"link", "ether", "else if", "+="}));
}

}  // namespace
}  // namespace lorimer::seeds
