#include "write/rules/suspects.h"

#include <gmock/gmock.h>

namespace lorimer::rules {
namespace {

using testing::ElementsAre;

stages::Draft draft() {
  return {.triplet = {.isf = "parse", .prf = {"render", "resize", "is_image"}, .hpf = {"create"}},
          .documents = {{.label = {.name = "parse", .reach = 500}},
                        {.label = {.name = "create", .reach = 2}},
                        {.label = {.name = "is_image", .reach = 1}},
                        {.label = {.name = "render", .reach = 300}, .preconditions = {"is_image($0)"}},
                        {.label = {.name = "resize", .reach = 10}}}};
}

harness::Failure crash_in(Strings suspects) {
  return {.reason = harness::Reason::kCrash, .suspects = std::move(suspects)};
}

TEST(Suspects, AGuardIsNoneAndAConstructorComesLast) {
  harness::Failure failure = crash_in({"is_image", "create", "render"});
  rank_suspects(draft(), failure);
  EXPECT_THAT(failure.suspects, ElementsAre("render", "create"));
}

TEST(Suspects, ACopyIsOneUnlessItOnlyPassesAValueOn) {
  stages::Draft copying = draft();
  copying.documents.push_back({.label = {.name = "copy",
                                         .parameters = {{.part = flow::Part::kObject, .object = "image"}},
                                         .result = {.part = flow::Part::kObjectOut, .object = "image"}}});
  for (const auto& [code, left] : {std::pair("made = copy(image);", 2), {"render(copy(image));", 1}}) {
    copying.code = code;
    harness::Failure failure = crash_in({"render", "copy"});
    rank_suspects(copying, failure);
    EXPECT_EQ(failure.suspects.size(), left) << code;
  }
}

TEST(Suspects, OfTwoTheOneThatReachesMuchMoreIsSpared) {
  harness::Failure failure = crash_in({"render", "resize"});
  EXPECT_EQ(spare_the_dearer(draft(), failure), "render");
  EXPECT_THAT(failure.suspects, ElementsAre("resize", "render"));
  EXPECT_EQ(spare_the_dearer(draft(), failure), "");
}

TEST(Suspects, OneThatIsKeptGoesAfterThoseThatMayGo) {
  Strings suspects = {"render", "parse", "resize"};
  put_the_kept_last(draft(), {.taken = {{stages::Change::kKeep, "render"}}}, suspects);
  EXPECT_THAT(suspects, ElementsAre("resize", "render", "parse"));
}

}  // namespace
}  // namespace lorimer::rules
