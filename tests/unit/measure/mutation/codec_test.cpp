#include "measure/mutation/codec.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "measure/mutation/target.h"

namespace lorimer::mutation {
namespace {

using testing::AllOf;
using testing::HasSubstr;

RC_GTEST_PROP(Codec, HexKeepsAnyBytesWithOrWithoutAFence, ()) {
  const auto bytes = *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::arbitrary<char>()));
  const std::string hex = encode(bytes, Encoding::kHex);
  RC_ASSERT(decode(hex, Encoding::kHex).value() == bytes);
  RC_ASSERT(decode("Here:\n```hex\n" + hex + "\n```\n", Encoding::kHex).value() == bytes);
}

RC_GTEST_PROP(Codec, TextIsKeptAsItIs, ()) {
  const auto text = *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::inRange<char>(0, '`')));
  RC_ASSERT(decode(encode(text, Encoding::kText), Encoding::kText).value() == text);
}

RC_GTEST_PROP(Edit, TurnsOneIntoTheOther, ()) {
  const auto word = rc::gen::container<std::string>(rc::gen::element('a', 'b'));
  std::string before = *word;
  const std::string after = *word;
  const Edit edit = edit_between(before, after);
  RC_ASSERT(before.replace(edit.offset, edit.removed.size(), edit.inserted) == after);
}

TEST(Codec, BadRepliesAreNotMended) {
  for (const char* const reply :
       {"", "4", "41 4", "41 4g", "0x41", "-1", "+1", "41, 42", "Sure: 41", "```\n41"}) {
    EXPECT_EQ(decode(reply, Encoding::kHex), std::nullopt) << reply;
  }
  EXPECT_EQ(decode("4A4b\n4c", Encoding::kHex), "JKL");
  EXPECT_EQ(decode(std::string(reply_limit(Encoding::kText) + 1, 'x'), Encoding::kText), std::nullopt);
}

TEST(Codec, TheRequestNamesTheFormatAndBoundsHex) {
  const model::Request binary = request_for({.format = "PNG", .encoding = Encoding::kHex, .window = "\x89P"});
  EXPECT_THAT(binary.sections.at(0).text,
              AllOf(HasSubstr("PNG"), HasSubstr("a part of"), HasSubstr("\n89 50\n")));
  EXPECT_THAT(binary.grammar, HasSubstr("{0,67}"));
  const model::Request text = request_for({.format = "XML", .window = "<a>{{hex}}\xff", .whole = true});
  EXPECT_THAT(text.sections.at(0).text, HasSubstr("\n<a>{{hex}}\uFFFD\n"));
  EXPECT_EQ(text.grammar, "");
}

TEST(Target, TheContentDecidesTheEncodingUnlessItIsGiven) {
  EXPECT_EQ(parse_target("", "", "").encoding_of("mostly text \x01"), Encoding::kText);
  EXPECT_EQ(parse_target("", "", "").encoding_of("\x89PNG\x1a"), Encoding::kHex);
  EXPECT_EQ(parse_target("", "hex", "").encoding_of("text"), Encoding::kHex);
  EXPECT_THROW(parse_target("", "", "-1"), Error);
}

}  // namespace
}  // namespace lorimer::mutation
