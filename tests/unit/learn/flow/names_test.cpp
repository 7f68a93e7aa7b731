#include "learn/flow/names.h"

#include <gmock/gmock.h>

#include "learn/flow/labels.h"

namespace lorimer::flow {
namespace {

TEST(Names, SplitAtCaseDigitsAndUnderscores) {
  EXPECT_THAT(words_of("XMLReadFile2"), testing::ElementsAre("xml", "read", "file", "2"));
  EXPECT_THAT(words_of("_doc_to_text"), testing::ElementsAre("doc", "to", "text"));
}

TEST(Names, MayRunTogetherButAShortWordMustLead) {
  EXPECT_TRUE(mentions("gzread", "read"));
  EXPECT_TRUE(mentions("lib_setfilter", "set"));
  EXPECT_FALSE(mentions("lib_reset", "set"));
  EXPECT_FALSE(has_word("gzread", "read"));
}

TEST(Votes, NeedMoreThanHalfOfAllAnswers) {
  EXPECT_EQ((Vote{"p", {{"a", Answer::kInput}, {"b", Answer::kOther}, {"c", Answer::kInput}}}.majority()),
            Answer::kInput);
  EXPECT_EQ((Vote{"p", {{"a", Answer::kInput}, {"b", Answer::kNone}, {"c", Answer::kNone}}}.majority()),
            Answer::kNone);
}

}  // namespace
}  // namespace lorimer::flow
