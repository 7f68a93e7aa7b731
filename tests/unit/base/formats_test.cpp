#include <gmock/gmock.h>

#include "base/json.h"
#include "base/text.h"
#include "base/yaml.h"

namespace lorimer {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

enum class Colour { kRed, kGreen };
LORIMER_NAMES(Colour, "red", "green")

struct Paint {
  Colour colour = Colour::kRed;
  int coats = 1;
  Strings rooms;
  std::optional<std::string> note;
  LORIMER_FIELDS(colour, coats, rooms, note)
};

class Formats : public testing::Test {
 protected:
  Path holding(std::string_view content) {
    write_file(scratch_ / "paint", content);
    return scratch_ / "paint";
  }

  Scratch scratch_;
};

TEST_F(Formats, JsonKeepsEveryField) {
  const Paint paint = {Colour::kGreen, 2, {"hall"}, "dry"};
  save(scratch_ / "paint", paint);
  const auto loaded = load<Paint>(scratch_ / "paint");
  EXPECT_TRUE(loaded.fields() == paint.fields());
}

TEST_F(Formats, JsonErrorsNameTheFileAndTheCause) {
  EXPECT_THAT([&] { load<Paint>(holding(R"({"format": 1, "colour": "blue"})")); },
              ThrowsMessage<Error>(HasSubstr(R"(paint: colour: "blue" is not one of: red, green)")));
  EXPECT_THAT([&] { load<Paint>(holding(R"({"format": 99})")); }, ThrowsMessage<Error>(HasSubstr("newer")));
  EXPECT_THAT([&] { load<Paint>(holding(R"({"form)")); }, ThrowsMessage<Error>(HasSubstr("not valid JSON")));
}

TEST_F(Formats, YamlIsReadAsPeopleSaveIt) {
  const auto paint = load_yaml<Paint>(holding("\xef\xbb\xbf# Mine\r\ncolour: green\r\nrooms: hall\r\n"));
  EXPECT_EQ(paint.colour, Colour::kGreen);
  EXPECT_EQ(paint.coats, 1);
  EXPECT_EQ(paint.rooms, Strings{"hall"});
}

TEST_F(Formats, YamlErrorsGiveTheLine) {
  EXPECT_THAT([&] { load_yaml<Paint>(holding("coats: 2\ncolor: red\n")); },
              ThrowsMessage<Error>(HasSubstr("paint:2: unknown key \"color\"")));
  EXPECT_THAT([&] { load_yaml<Paint>(holding("coats: many\n")); },
              ThrowsMessage<Error>(HasSubstr("paint:1: expected a number")));
}

TEST_F(Formats, YamlErrorsNameWhatCannotBeSeen) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"coats: 2\rcolour: red\r", "CR alone"},
           {"coats:\n\tcolour: red\n", "paint:2: not valid YAML: the line is indented with a tab"},
           {"rooms:\u00a0hall\ncoats: 2\n", "no-break space"},
           {"```yaml\ncoats: 2\n```\n", "Markdown fence"}}) {
    const Path file = holding(text);
    EXPECT_THAT([&] { load_yaml<Paint>(file); }, ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

TEST_F(Formats, WhatIsPastALimitIsRefused) {
  const auto nested = [](size_t levels) { return std::string(levels, '[') + std::string(levels, ']'); };
  EXPECT_NO_THROW(load<Paint>(holding(R"({"format": 1, "other": )" + nested(199) + "}")));
  EXPECT_THAT([&] { load<Paint>(holding(R"({"format": 1, "other": )" + nested(100'000) + "}")); },
              ThrowsMessage<Error>(HasSubstr("paint: nested deeper than the limit of 200")));
  EXPECT_THAT([&] { load_yaml<Paint>(holding("rooms: " + nested(100'000))); },
              ThrowsMessage<Error>(HasSubstr("nested deeper than the limit")));
  fs::resize_file(holding("{}"), (1 << 30) + 1);
  EXPECT_THAT([&] { load<Paint>(scratch_ / "paint"); }, ThrowsMessage<Error>(HasSubstr("limit of 1 GiB")));
  EXPECT_THAT([&] { load_yaml<Paint>(scratch_ / "paint"); },
              ThrowsMessage<Error>(HasSubstr("limit of 1 MiB")));
}

TEST(Duration, HasUnits) {
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("1h 30m"), 5400);
  EXPECT_EQ(parse_duration("1.5H"), 5400);
  EXPECT_EQ(parse_duration("30min"), 1800);
  EXPECT_EQ(parse_duration(" 2 min "), 120);
  EXPECT_EQ(parse_duration("1 day 2 Hours 3secs"), 93603);
  for (const char* wrong : {"", "h", "1h30", "-5s", "0", "inf", "3 weeks", "5ms", "1 2m", "1.2.3s", "1e3"}) {
    EXPECT_THROW(parse_duration(wrong), UsageError) << wrong;
  }
}

TEST(Duration, TooLongIsQuotedAsTyped) {
  EXPECT_THAT(
      [] { parse_duration("99999999999999999999h"); },
      testing::ThrowsMessage<UsageError>(testing::HasSubstr("\"99999999999999999999h\" is too long")));
}

}  // namespace
}  // namespace lorimer
