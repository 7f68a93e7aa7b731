#include "learn/traces/thinning.h"

#include <gtest/gtest.h>

#include "learn/traces/documents.h"

namespace lorimer::traces {
namespace {

Value number(long value) {
  return {.kind = Kind::kNumber, .number = value};
}

Value handle(int identity, bool released = false) {
  return {.kind = Kind::kLibraryHeap, .identity = identity, .released = released};
}

/// Each letter is a call from a site of its own, with its position as its argument.
Trace spelt(std::string_view letters) {
  Trace trace;
  for (const char letter : letters)
    trace.calls.push_back({{letter}, {number(static_cast<long>(trace.calls.size()))}, {}, letter});
  return trace;
}

std::string folded(Trace trace, const Choices& choices = {}) {
  fold_loops(trace, choices);
  std::string letters;
  for (const Call& call : trace.calls) letters += call.function;
  return letters;
}

TEST(Folding, KeepsThreeTurnsAndTheLastAtEachDepth) {
  EXPECT_EQ(folded(spelt("oaaaaaaaac")), "oaaaac");
  EXPECT_EQ(folded(spelt("abbbbbbabababababbbbbbbz")), "abbbbabababbbbz");
}

TEST(Folding, KeepsATurnWithANewSiteOrChoice) {
  EXPECT_EQ(folded(spelt("aaaaaaxaaaa")), "aaaaxa");
  EXPECT_EQ(folded(spelt("aaaaaaa"), {{"a", 0}}), "aaaaaaa");
}

TEST(Folding, AStoppedLoopHasNoLastTurn) {
  Trace trace = spelt("oababababababa");
  trace.cut = true;
  EXPECT_EQ(folded(trace), "oababab");
}

TEST(Folding, KeepsTheMakerOfAHandleThatIsUsedLater) {
  Trace trace = spelt("aaaaaaaaz");
  trace.calls[4].result = trace.calls[8].arguments[0] = handle(7);
  EXPECT_EQ(folded(trace), "aaaaaz");
}

TEST(ShortTraces, ASuiteIsSplitWhereNoHandleIsAlive) {
  Trace suite;
  for (int test = 1; test <= 300; ++test) {
    append(suite.calls, {{"new", {}, handle(test)}, {"use", {handle(test)}}, {"free", {handle(test, true)}}});
  }
  size_t calls = 0;
  for (const Trace& trace : short_traces(suite, {})) {
    EXPECT_LE(trace.calls.size(), 400U);
    EXPECT_EQ(trace.calls.front().function + trace.calls.back().function, "newfree");
    calls += trace.calls.size();
  }
  EXPECT_EQ(calls, 900U);
}

TEST(ShortTraces, OneLongLifeIsThinnedToItsFunctionsAndConstants) {
  Trace life = {.calls = {{"new", {}, handle(1)}}};
  for (int step = 0; step < 900; ++step) life.calls.push_back({"set", {handle(1), number(step == 700)}});
  life.calls.push_back({"free", {handle(1, true)}});
  const std::vector<Call> calls = short_traces(life, {{"set", 1}}).at(0).calls;
  ASSERT_LT(calls.size(), 20U);
  EXPECT_EQ(calls[calls.size() - 2].arguments[1].number, 1);
  EXPECT_EQ(calls.back().function, "free");
}

TEST(Selection, ANewFunctionComesFirstToTheRoomAndACopyNever) {
  EXPECT_EQ(select_traces({spelt("ab"), spelt("ba"), spelt("ac")}, {}, 8).at(1).calls[1].function, "c");
  EXPECT_EQ(select_traces({spelt("ab"), spelt("ab")}, {}, 100).size(), 1U);
}

TEST(Documents, AFunctionKeepsItsShareAndValuesForgetTheRest) {
  std::vector<Content> contents;
  Traces traces = {.traces = {spelt(std::string(100, 'a'))}};
  for (Call& call : traces.traces[0].calls)
    call.arguments[0].document = add_content(contents, std::string(contents.size() + 1, 'x'), "a", false);
  add_content(contents, std::string(9000, 'y'), "b", true);
  EXPECT_EQ(select_documents(contents, traces).size(), 64U + 2);
  const auto has_document = [](const Call& call) { return !call.arguments[0].document.empty(); };
  EXPECT_EQ(std::ranges::count_if(traces.traces[0].calls, has_document), 64);
}

}  // namespace
}  // namespace lorimer::traces
