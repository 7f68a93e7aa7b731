#include "ship/report/outcome.h"

#include <gmock/gmock.h>

#include "ship/report/wording.h"
#include "ship/report/work.h"

namespace lorimer::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// A reader behind a gate and a pointer, a wrapper of it, a larger writer, and a helper that both use.
class Library : public testing::Test {
 protected:
  Library() {
    define("read", 5, {"src/r.c:gate", "helper"});
    define("src/r.c:gate", 5, {});
    work_.facts.code["src/r.c:gate"].may_call = {"src/r.c:body"};
    define("src/r.c:body", 90, {});
    define("read_file", 2, {"read"});
    define("write", 200, {"helper"});
    define("helper", 12, {});
    for (const char* name : {"read", "read_file", "write", "helper"}) {
      work_.facts.functions.push_back({.name = name});
      work_.labels.functions.push_back({.name = name, .roles = {graph::Role::kIsf}});
    }
    work_.labels.functions[1].roles.clear();
  }

  void define(const std::string& key, int branches, const std::set<std::string>& calls) {
    work_.facts.code[key] = {.branches = branches, .calls = calls};
    for (int outcome = 0; outcome < 2 * branches; ++outcome)
      work_.inventory[coverage_key(key)].branches.insert(fmt::format("{} {}", coverage_key(key), outcome));
  }

  /// A harness that reaches so many outcomes in each function.
  void emit(const std::string& isf, const std::map<std::string, int>& reached, int accepted, int refused) {
    TripletWork one = {.triplet = {.id = isf, .isf = isf},
                       .fate = Fate::kEmitted,
                       .accepted_seeds = accepted,
                       .refused_seeds = refused};
    for (const auto& [key, outcomes] : reached) {
      one.coverage.functions.reached.insert(key);
      for (int outcome = 0; outcome < outcomes; ++outcome)
        one.coverage.branches.reached.insert(fmt::format("{} {}", key, outcome));
    }
    work_.coverage.add(one.coverage);
    work_.triplets.push_back(one);
  }

  Depth outcome() const { return judge_outcome(work_).outcome; }

  Entry entry(const std::string& function) const {
    for (const Entry& one : judge_outcome(work_).entries) {
      if (one.function == function) return one;
    }
    throw Error("{} is no main entry", function);
  }

  Work work_ = {project::Layout("unused")};
};

TEST_F(Library, HasNeitherWrappersNorHelpersAsEntries) {
  EXPECT_EQ(outcome(), Depth::kNone);
  EXPECT_THAT(judge_outcome(work_).entries, ElementsAre(testing::Field(&Entry::function, "write"),
                                                        testing::Field(&Entry::function, "read")));
}

TEST_F(Library, IsDeepWithItsReaderAloneEvenThroughAWrapper) {
  emit("read_file", {{"read_file", 2}, {"read", 8}, {"r.c:gate", 8}, {"r.c:body", 60}}, 3, 4);
  EXPECT_EQ(outcome(), Depth::kDeep);
  EXPECT_TRUE(entry("read").driven);
  EXPECT_FALSE(entry("write").driven);
}

TEST_F(Library, IsShallowWhenTheHarnessOfAHeavierEntryWasRejected) {
  emit("read", {{"read", 8}, {"r.c:gate", 8}, {"r.c:body", 60}}, 3, 4);
  work_.triplets.push_back({.triplet = {.id = "write", .isf = "write"}, .fate = Fate::kRejected});
  EXPECT_EQ(outcome(), Depth::kShallow);
}

TEST_F(Library, IsShallowWhenNoDocumentLeadsOnToAnotherEntry) {
  emit("write", {{"write", 300}}, 3, 0);
  work_.triplets[0].triplet.prf = {"read"};
  work_.triplets[0].result.left_out = {"read: it reaches nothing new"};
  EXPECT_EQ(outcome(), Depth::kDeep);
  work_.triplets[0].result.left_out = {"read: no known document leads to it"};
  EXPECT_EQ(outcome(), Depth::kShallow);
  EXPECT_THAT(entry("read").hint, HasSubstr("seeds"));
}

TEST_F(Library, IsShallowWithAHelperAlone) {
  emit("helper", {{"helper", 24}}, 3, 4);
  EXPECT_EQ(outcome(), Depth::kShallow);
}

TEST_F(Library, IsShallowWithTheEncoderOfAnUndrivenReader) {
  emit("write", {{"write", 300}}, 5, 0);
  work_.triplets.push_back(
      {.triplet = {.id = "read", .isf = "read", .encoders = {"write"}}, .fate = Fate::kLeft});
  EXPECT_EQ(outcome(), Depth::kShallow);
  EXPECT_EQ(judge_outcome(work_).entries.front().function, "read");
  EXPECT_THAT(entry("read").hint, StartsWith("BUDGET="));
}

TEST_F(Library, IsShallowWhenEveryDocumentIsTurnedAway) {
  emit("read", {{"read", 10}, {"r.c:gate", 10}, {"helper", 24}}, 0, 9);
  EXPECT_EQ(outcome(), Depth::kShallow);
  EXPECT_THAT(entry("read").obstacle, AllOf(StartsWith("no valid document"), HasSubstr("all stop in gate")));
  EXPECT_THAT(entry("read").hint, HasSubstr("seeds"));
}

TEST_F(Library, BlamesTheFirstFailureAndNotTheLast) {
  const harness::Failure last = {.reason = harness::Reason::kNoAlternative, .detail = "nothing is left"};
  const harness::Failure first = {
      .reason = harness::Reason::kCrash, .detail = "overflow", .suspects = {"helper"}};
  work_.triplets.push_back(
      {.triplet = {.id = "read", .isf = "read"},
       .fate = Fate::kRejected,
       .result = {
           .rejection = last,
           .attempts = {{}, {.failure = first}, {.alternative = "a longer buffer", .failure = last}}}});
  EXPECT_EQ(entry("read").obstacle, "the harness of read failed (crash): overflow");
  EXPECT_THAT(entry("read").tried, ElementsAre("a longer buffer"));
  EXPECT_EQ(entry("read").hint, "hints: {exclude: [helper]}");

  work_.labels.functions[0].obstacle = "its parameter x";
  EXPECT_EQ(entry("read").obstacle, "its parameter x");
  EXPECT_EQ(entry("read").hint, "hints: {roles: {read: [ISF]}}");
}

TEST_F(Library, TakesWhatAToolButNotATestCallsOnItsInput) {
  define("small", 8, {});
  work_.facts.functions.push_back({.name = "small"});
  work_.traces.traces = {{"tests/a.c", {{.function = "small", .arguments = {{.document = "d"}}}}}};
  EXPECT_THROW(entry("small"), Error);
  work_.traces.traces[0].client = "cli/a.c";
  EXPECT_NO_THROW(entry("small"));
}

TEST(Console, BeginsWithAShallowOutcomeAndHasNoneForAnOldSummary) {
  Summary summary = {.project = "p",
                     .entries = {{.function = "f", .obstacle = "a\033b", .hint = "EFFORT=3"}}};
  const project::Layout layout("p");
  EXPECT_THAT(terminal_text(summary, layout), Not(HasSubstr("Outcome")));
  summary.outcome = Depth::kShallow;
  EXPECT_THAT(terminal_text(summary, layout),
              AllOf(StartsWith("Outcome   shallow"), HasSubstr("\nObstacle  f: a b\nHint      EFFORT=3\n")));
}

}  // namespace
}  // namespace lorimer::report
