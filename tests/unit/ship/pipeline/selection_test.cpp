#include "ship/pipeline/selection.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace lorimer::pipeline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Candidate reaching(const std::string& id, int first, int end) {
  Candidate candidate = {.id = id};
  for (int branch = first; branch < end; ++branch) candidate.branches.insert(std::to_string(branch));
  return candidate;
}

Candidate running(Candidate candidate, int first, int end) {
  for (int function = first; function < end; ++function) candidate.functions.insert(std::to_string(function));
  return candidate;
}

Strings chosen_ids(const Selection& selection) {
  Strings ids;
  for (const Chosen& chosen : selection.chosen) ids.push_back(chosen.id);
  return ids;
}

Candidate part_of_whole(const std::string& name, int first, int end) {
  Candidate part = reaching("whole_" + name, first, end);
  part.whole = "whole";
  return part;
}

TEST(Selection, PartsTakeTheirWholesPlaceIfTheyKeepItsBranches) {
  const Candidate whole = reaching("whole", 0, 1000);
  const Candidate main = part_of_whole("main", 0, 700);
  EXPECT_THAT(chosen_ids(select_harnesses({whole, main, part_of_whole("edit", 0, 980)})),
              ElementsAre("whole_main", "whole_edit"));
  EXPECT_THAT(chosen_ids(select_harnesses({whole, main, part_of_whole("edit", 0, 950)})),
              ElementsAre("whole"));
  EXPECT_THAT(chosen_ids(select_harnesses({whole, part_of_whole("edit", 0, 1000)})), ElementsAre("whole"));
}

TEST(Selection, WhatPartsGainMakesUpForWhatTheyLose) {
  EXPECT_THAT(chosen_ids(select_harnesses({reaching("whole", 0, 1000), part_of_whole("main", 100, 1100)})),
              ElementsAre("whole_main"));
}

TEST(Selection, PartsMayLoseMoreOfAHarnessThatIsTooLongToReview) {
  Candidate whole = reaching("whole", 0, 1000);
  whole.lines = 400;
  EXPECT_THAT(chosen_ids(select_harnesses({whole, part_of_whole("main", 0, 950)})),
              ElementsAre("whole_main"));
  EXPECT_THAT(chosen_ids(select_harnesses({whole, part_of_whole("main", 0, 900)})), ElementsAre("whole"));
}

TEST(Selection, AnotherHarnessMakesUpForWhatPartsLose) {
  Candidate whole = reaching("whole", 0, 1000);
  whole.lines = 400;
  EXPECT_THAT(
      chosen_ids(select_harnesses({whole, part_of_whole("main", 0, 930), reaching("other", 500, 1000)})),
      ElementsAre("whole_main", "other"));
}

TEST(Selection, APartThatAddsNothingGoesUnlessItChecksAnswers) {
  Candidate whole = reaching("whole", 0, 1000);
  Candidate check = part_of_whole("check", 0, 500);
  whole.checks = check.checks = true;
  const Candidate main = part_of_whole("main", 0, 999);
  EXPECT_THAT(chosen_ids(select_harnesses({whole, main, part_of_whole("query", 0, 1000), check})),
              ElementsAre("whole_main", "whole_check"));
  EXPECT_THAT(chosen_ids(select_harnesses({whole, main})), ElementsAre("whole"));
}

TEST(Selection, APartMustAddMoreIfAnotherHarnessHasOneLikeIt) {
  const auto chosen_with = [](const std::set<std::string>& functions) {
    std::vector<Candidate> all = {reaching("whole", 0, 1000), part_of_whole("main", 10, 1000),
                                  part_of_whole("query", 0, 1000), reaching("other", 100, 1200),
                                  reaching("other_main", 100, 1200)};

    all[2].functions = {"a", "b", "c", "d"};

    all[4].whole = "other";
    all[4].functions = functions;
    return chosen_ids(select_harnesses(all));
  };
  EXPECT_THAT(chosen_with({"a", "x"}), testing::Contains("whole_query"));
  EXPECT_THAT(chosen_with({"a", "b", "c", "d"}), testing::Not(testing::Contains("whole_query")));
}

TEST(Selection, WhatTheUserEditedIsEmittedWhetherWholeOrPart) {
  Candidate whole = reaching("whole", 0, 1000);
  Candidate edit = part_of_whole("edit", 0, 10);
  whole.edited = edit.edited = true;
  EXPECT_THAT(chosen_ids(select_harnesses({whole, part_of_whole("main", 0, 1000), edit})),
              ElementsAre("whole", "whole_edit"));
}

TEST(Selection, AnExactBufferWinsAgainstSlightlyMoreBranches) {
  Candidate exact = reaching("exact", 0, 97);
  exact.exact = true;
  EXPECT_EQ(select_harnesses({reaching("text", 0, 100), exact}).chosen.at(0).id, "exact");
  EXPECT_EQ(select_harnesses({reaching("text", 0, 110), exact}).chosen.at(0).id, "text");
}

TEST(Selection, ACheckOfAnswersWinsAgainstTheSameBranches) {
  Candidate checking = reaching("checking", 0, 100);
  checking.checks = true;
  EXPECT_EQ(select_harnesses({reaching("plain", 0, 100), checking}).chosen.at(0).id, "checking");
}

TEST(Selection, OmitsAHarnessThatAnotherContains) {
  const Selection selection = select_harnesses({reaching("part", 0, 40), reaching("whole", 0, 100)});
  EXPECT_THAT(chosen_ids(selection), ElementsAre("whole"));
  EXPECT_THAT(selection.omitted.at(0).why, HasSubstr("reach all of its branches"));
}

TEST(Selection, PrefersTheBetterRankedOfEquals) {
  EXPECT_THAT(chosen_ids(select_harnesses({reaching("b", 0, 9), reaching("a", 0, 9)})), ElementsAre("b"));
}

TEST(Selection, DropsAFirstChoiceThatLaterOnesCover) {
  const Selection selection =
      select_harnesses({reaching("middle", 20, 80), reaching("low", 0, 50), reaching("high", 50, 100)});
  EXPECT_THAT(chosen_ids(selection), ElementsAre("low", "high"));
  EXPECT_EQ(selection.chosen[0].own_branches, 50);
}

TEST(Selection, OmitsATrifleAndSaysSo) {
  const Selection selection = select_harnesses(
      {reaching("main", 0, 961), reaching("enough", 961, 981), reaching("trifle", 981, 1000)});
  EXPECT_THAT(chosen_ids(selection), ElementsAre("main", "enough"));
  EXPECT_THAT(selection.omitted.at(0).why, HasSubstr("adds 19 branches, under 2%"));
}

TEST(Selection, OmitsANearCopy) {
  const Selection selection = select_harnesses({reaching("memory", 0, 500), reaching("file", 30, 520)});
  EXPECT_THAT(chosen_ids(selection), ElementsAre("memory"));
  EXPECT_THAT(selection.omitted.at(0).why, HasSubstr("adds 20 branches, under 5% of its own"));
}

TEST(Selection, KeepsOneOfTheNearCopiesThatRunAnotherPartOfTheInterface) {
  const Selection selection = select_harnesses({running(reaching("script", 0, 1000), 0, 100),
                                                running(reaching("steps", 5, 1001), 90, 125),
                                                running(reaching("more_steps", 5, 1001), 90, 130)});
  EXPECT_THAT(chosen_ids(selection), ElementsAre("script", "more_steps"));
}

TEST(Selection, AFewMorePublicFunctionsKeepNoNearCopy) {
  const auto chosen = [](int run, int added) {
    return chosen_ids(select_harnesses(
        {running(reaching("memory", 0, 1000), 0, run), running(reaching("file", 5, 1001), 0, run + added)}));
  };
  EXPECT_THAT(chosen(100, 19), ElementsAre("memory"));
  EXPECT_THAT(chosen(100, 20), ElementsAre("memory", "file"));
  EXPECT_THAT(chosen(5, 9), ElementsAre("memory"));
  EXPECT_THAT(chosen(5, 10), ElementsAre("memory", "file"));
}

TEST(Selection, PublicFunctionsKeepNoShallowHarness) {
  EXPECT_THAT(chosen_ids(select_harnesses({running(reaching("main", 0, 1000), 0, 100),
                                           running(reaching("getters", 0, 200), 100, 200)})),
              ElementsAre("main"));
}

TEST(Selection, KeepsAHarnessThatFoundABug) {
  Candidate finder = reaching("finder", 0, 3);
  finder.found_bug = true;
  EXPECT_THAT(chosen_ids(select_harnesses({reaching("main", 0, 500), finder})),
              ElementsAre("finder", "main"));
}

TEST(Selection, KeepsOneHarnessOfCodeWithoutBranches) {
  EXPECT_THAT(chosen_ids(select_harnesses({reaching("a", 0, 0), reaching("b", 0, 0)})), ElementsAre("a"));
}

TEST(Selection, StopsAtFifteen) {
  std::vector<Candidate> candidates(20);
  for (int i = 0; i < 20; ++i) candidates[i] = reaching(std::to_string(i), 10 * i, 10 * i + 10);
  const Selection selection = select_harnesses(candidates);
  EXPECT_EQ(selection.chosen.size(), 15);
  EXPECT_THAT(selection.omitted.at(0).why, HasSubstr("at most 15"));
}

// Below 40 branches none is a trifle or a near copy.
RC_GTEST_PROP(Selection, KeepsEveryBranchWithNoNeedlessHarness,
              (const std::vector<std::set<uint8_t>>& sets)) {
  std::map<std::string, std::set<std::string>> branches_of;
  std::vector<Candidate> candidates;
  std::set<std::string> lost;
  for (size_t i = 0; i < std::min(sets.size(), kMostHarnesses); ++i) {
    const std::string id = std::to_string(i);
    for (const uint8_t branch : sets[i]) branches_of[id].insert(std::to_string(branch % 39));
    lost.insert(branches_of[id].begin(), branches_of[id].end());
    candidates.push_back({id, branches_of[id]});
  }

  const Selection selection = select_harnesses(candidates);
  for (const Chosen& chosen : selection.chosen) {
    RC_ASSERT(chosen.own_branches > 0 || selection.chosen.size() == 1);
    for (const std::string& branch : branches_of[chosen.id]) lost.erase(branch);
  }
  RC_ASSERT(lost.empty());
  RC_ASSERT(selection.chosen.size() + selection.omitted.size() == candidates.size());
}

}  // namespace
}  // namespace lorimer::pipeline
