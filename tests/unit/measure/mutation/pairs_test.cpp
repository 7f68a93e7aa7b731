#include "measure/mutation/pairs.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "measure/mutation/codec.h"

namespace lorimer::mutation {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

TEST(Lineage, IsReadFromTheNames) {
  const Scratch fuzzer;
  for (const auto& [name, content] : std::map<std::string, std::string>{
           {"queue/id:000000,time:0,execs:0,orig:id:000009,src:000000", "seed"},
           {"queue/id:000001,src:000000,op:havoc,+cov", "path"},
           {"queue/id:000002,src:000001+000000,op:splice", "counts"},
           {"queue/id:000003,src:000002,op:llm,reply:1,use:direct,from:000000,+cov", "model"},
           {"queue/id:000004,sync:other,src:000001", "foreign"},
           {"queue/.state/redundant_edges/id:000001,src:000000,op:havoc,+cov", ""},
           {"crashes/id:000000,sig:06,src:000002,op:havoc", "crash"},
           {"crashes/README.txt", "text"}}) {
    write_file(fuzzer / name, content);
  }
  std::vector<std::string> births;
  for_each_birth(fuzzer.path(), [&](const Birth& birth) {
    births.push_back(
        fmt::format("{} {} {} {}", birth.parent, birth.child, name_of(birth.reason), birth.lineage.size()));
  });
  EXPECT_THAT(births, ElementsAre("seed path new-path 2", "path counts new-hit-counts 3",
                                  "seed model new-path 2", "counts crash crash 4"));
}

TEST(Pairs, UselessOnesAreCountedAndLeftOut) {
  PairCollector collector;
  for (const std::string& child :
       std::vector<std::string>{"two#", "two!", "one!", "\xff#", std::string(5000, 'x')}) {
    collector.add({.parent = "one#", .child = child}, {.trailer = 1});
  }
  EXPECT_THAT(collector.pairs, ElementsAre(Field(&Pair::replacement, "two")));
  EXPECT_EQ(collector.omitted,
            (std::map<std::string, long>{
                {"duplicate", 1}, {"only-trailer-changed", 1}, {"not-encodable", 1}, {"too-long", 1}}));
}

RC_GTEST_PROP(Pairs, TheWindowOfALongParentSplicesBackToTheChild, ()) {
  std::string parent =
      *rc::gen::container<std::string>(*rc::gen::inRange(2, 2000), rc::gen::inRange<char>(0, 9));
  const std::string child =
      std::string(parent).replace(*rc::gen::inRange<size_t>(0, parent.size()), 1, "change");
  PairCollector collector;
  collector.add({.parent = parent, .child = child}, {.encoding = Encoding::kHex});
  const Pair& pair = collector.pairs.at(0);
  RC_ASSERT(parent.replace(pair.question.offset, pair.question.window.size(), pair.replacement) == child);
  RC_ASSERT(prompt_for(pair.question).size() + 3 * pair.replacement.size() <= kMaxPairCharacters);
}

/// A hundred pairs in twenty families of a seed's children.
std::vector<Pair> descendants_of(size_t seeds) {
  std::vector<Pair> pairs;
  for (size_t number = 0; number < 100; ++number) {
    pairs.push_back({.replacement = "child", .lineage = {number % seeds, 100 + number % 20, 200 + number}});
  }
  return pairs;
}

TEST(Pairs, NoFamilyIsOnBothSides) {
  std::mt19937 random(1);
  for (const auto& [seeds, generation] : {std::pair(10, 0), std::pair(1, 1)}) {
    const TrainingSet set = split_by_lineage(descendants_of(seeds), 0.1, random);
    EXPECT_EQ(set.split_generation, generation);
    EXPECT_THAT(set.validation, SizeIs(10));
    for (const Pair& held_out : set.validation) {
      for (const Pair& pair : set.training) EXPECT_NE(pair.lineage[generation], held_out.lineage[generation]);
    }
  }
}

TEST(Pairs, NoiseHasItsShare) {
  std::mt19937 random(1);
  std::vector<Pair> pairs = descendants_of(1);
  add_noise(pairs, 0.2, random);
  EXPECT_THAT(pairs, SizeIs(125));
  EXPECT_THAT(pairs, Contains(Field(&Pair::reason, Reason::kNoise)).Times(25));
  EXPECT_NE(pairs.back().replacement, "child");
}

}  // namespace
}  // namespace lorimer::mutation
