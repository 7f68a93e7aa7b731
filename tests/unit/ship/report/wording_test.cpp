#include "ship/report/wording.h"

#include <gmock/gmock.h>

#include "ship/report/figures.h"
#include "ship/report/table.h"

namespace lorimer::report {
namespace {

using testing::HasSubstr;

TEST(Figures, ReadAsPeopleWriteThem) {
  EXPECT_EQ(percent(1, 8), "12.5%");
  EXPECT_EQ(percent(0, 0), "–");
  EXPECT_EQ(duration(8.24), "8.2 s");
  EXPECT_EQ(duration(119.7), "2 min 00 s");
}

TEST(Costs, AddUpRunsOfAStepAndSkipATornLine) {
  const Scratch scratch;
  write_file(scratch / "costs.jsonl",
             R"({"step": "prepare", "seconds": 2, "user": 3, "system": 1, "peak_kilobytes": 50}
                {"step": "rollback", "seconds": 5, "user": 9, "system": 0, "peak_kilobytes": 90}
                {"step": "rollback", "seconds": 1, "user": 1, "system": 0, "peak_kilobytes": 70}
                {"step": "emit", "seco)");
  const Costs costs = load_costs(project::Layout(scratch.path()));
  EXPECT_EQ(costs.seconds, 8);
  EXPECT_EQ(costs.cpu_seconds, 14);
  EXPECT_EQ(costs.peak_kilobytes, 90);
  ASSERT_EQ(costs.steps.size(), 2);
  EXPECT_EQ(costs.steps[1].seconds, 6);
}

TEST(Wording, NamesTheCauseOfNoHarness) {
  EXPECT_THAT(why_no_harness({}), HasSubstr("no public function was seen"));
  EXPECT_EQ(why_no_harness({.function = "inner"}), "no way in reaches inner");
  EXPECT_EQ(why_no_harness({.triplets = 1, .deferred = {{"a"}}}), "every triplet is deferred");
  EXPECT_EQ(why_no_harness(
                {.triplets = 3, .rejected = {{.reason = "leak"}, {.reason = "crash"}, {.reason = "leak"}}}),
            "none of 3 triplets tried was proven (1 crash, 2 leak)");
}

TEST(Wording, TheNextCommandFollowsFromTheOutcome) {
  const auto next = [](const Summary& summary) { return next_command(summary, project::Layout("kv")); };
  Summary summary = {.project = "kv", .outcome = Depth::kNone};
  EXPECT_THAT(next(summary), HasSubstr("kv/report/index.html"));
  summary.entries = {{.hint = "hints: {exclude: [kv_exit]}"}};
  EXPECT_THAT(next(summary), HasSubstr(" RECIPE=hints.yaml"));
  summary.harnesses = {{}};
  EXPECT_THAT(next(summary), HasSubstr(" fuzz PROJECT=kv"));
  summary.entries = {{.hint = "BUDGET=30m"}};
  EXPECT_THAT(next(summary), testing::EndsWith(" BUDGET=30m"));
  summary.findings = {{"bug", 1}};
  EXPECT_THAT(next(summary), HasSubstr(" replay PROJECT=kv"));
}

TEST(Table, KeepsAFailureAsTextInItsCell) {
  const Strings lines = lines_of(markdown_table({{.project = "a", .failure = "x | <b>\n`y`"}}));
  EXPECT_EQ(lines.at(2), R"(| a |  |  |  |  |  |  |  |  |  |  |  | x \| \<b\> \`y\` |)");
  EXPECT_EQ(lines.at(4), "Projects with a proven harness: 0 of 1.");
}

}  // namespace
}  // namespace lorimer::report
