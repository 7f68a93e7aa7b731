#include "learn/contracts/buffers.h"
#include "learn/contracts/lexicon.h"
#include "learn/contracts/outcomes.h"
#include "learn/contracts/ownership.h"
#include "learn/contracts/proposal.h"
#include "learn/contracts/recording.h"
#include "learn/facts/library.h"
#include "learn/program/print.h"

namespace lorimer::contracts {
namespace {

using facts::facts_of;
using program::Form;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;
using testing::UnorderedElementsAreArray;
using traces::block;
using traces::freed;
using traces::integer;
using traces::object;
using traces::recording;

/// With the header included in the source.
facts::Facts library(const std::string& header, const std::string& source, const std::string& client = "") {
  return facts_of(header, "#include <stdlib.h>\n#include \"api.h\"\n" + source, client);
}

Places places(const Api& api, const std::string& function) {
  return api.parameters_of(api.function(function));
}

/// Of every number in the expression.
std::vector<long> numbers_in(const Expression& expression) {
  if (expression.form == Form::kNumber) return {expression.number};
  std::vector<long> all;
  for (const Expression& operand : expression.operands) append(all, numbers_in(operand));
  return all;
}

TEST(Lexicon, SplitsAtCaseDigitsAndUnderscores) {
  EXPECT_THAT(words_of("XMLReadFile2"), ElementsAre("xml", "read", "file", "2"));
  EXPECT_THAT(words_of("__png_set_CRC"), ElementsAre("png", "set", "crc"));
  EXPECT_EQ(likeness("png_read_row", "PngReadEnd"), 2);
}

TEST(Lexicon, FindsOnlyLongWordsInsideOthers) {
  EXPECT_TRUE(says("fdwrite", "write"));
  EXPECT_TRUE(says("stream_end", "releasing"));
  EXPECT_FALSE(says("stream_append", "releasing"));
}

TEST(Lexicon, FindsAWarningAcrossLines) {
  EXPECT_EQ(warning_in("For Internal\n   use only."), "internal use only");
  EXPECT_EQ(warning_in("Safe on untrusted input."), "");
}

// No name here says anything, and `qb` and `qc` release through a pointer that the facts cannot follow.
const char* const kNoise = R"(
typedef struct q q;
q* qa(void);
void qb(q* x);
void qc(q* x);
int qd(const q* x);)";
const char* const kNoiseSource = R"(
struct q { int v; };
extern void (*elsewhere)(void*);
q* qa(void) { return calloc(1, sizeof(q)); }
void qb(q* x) { elsewhere(x); }
void qc(q* x) { elsewhere(x); }
int qd(const q* x) { return x->v; })";

TEST(Usage, FollowsEachObjectFromItsMakerToItsLastCall) {
  const facts::Facts facts = library(kNoise, kNoiseSource);
  const Usage usage(facts, recording({{{"qa", {}, object(1)},
                                       {"qa", {}, object(2)},
                                       {"qd", {object(1)}},
                                       {"qc", {object(1)}},
                                       {"qc", {object(2)}},
                                       {"qb", {object(3)}}}}));
  EXPECT_THAT(usage.enders("qa"), ElementsAre(Pair("qc", 2)));
  EXPECT_THAT(usage.makers("qd"), ElementsAre(Pair("qa", 1)));
  EXPECT_THAT(usage.makers("qb"), IsEmpty());
  EXPECT_FALSE(usage.introduces("qd", 0));
}

TEST(Usage, ReadsAClientThatNeverRan) {
  const facts::Facts facts =
      library(kNoise, kNoiseSource, "int main(void) { q* x = qa(); qd(x); qc(x); return 0; }");
  const Usage usage(facts, {});
  EXPECT_THAT(usage.enders("qa"), ElementsAre(Pair("qc", 1)));
  EXPECT_TRUE(usage.is_used("qd"));
  EXPECT_FALSE(usage.is_used("qb"));
}

TEST(Releasers, AreKnownByWhatARecordedCallFreed) {
  const facts::Facts facts = library(kNoise, kNoiseSource);
  EXPECT_THAT(releasers_for(Api(facts, {}, {}), "qa", "struct q", false), IsEmpty());
  const Api api(facts, recording({{{"qa", {}, object(1)}, {"qb", {object(1)}}, {"qc", {freed(1)}}}}), {});
  EXPECT_THAT(releasers_for(api, "qa", "struct q", false), ElementsAre("qc"));
}

TEST(Releasers, AreKnownByTheirBodiesAgainstTheirNames) {
  const Api api(library("typedef struct q q; q* qa(void); void q_free(q* x); void qz(q* x);", R"(
struct q { int v; };
q* qa(void) { return calloc(1, sizeof(q)); }
void q_free(q* x) { x->v = 0; }
void qz(q* x) { free(x); })"),
                {}, {});
  const Claim result = propose(api).at("qa").result;
  EXPECT_TRUE(result->is_owned());
  EXPECT_EQ(result->releaser, "qz");
}

TEST(Choices, HoldEveryFlagThatTheLibraryTests) {
  std::string header = "int f(unsigned x);\n";
  std::string tests;
  std::vector<long> bits;
  for (int i = 0; i < 20; ++i) {
    header += fmt::format("#define F_{0} (1 << {0})\n", i);
    tests += fmt::format("if (x & F_{}) sum++;\n", i);
    bits.push_back(1L << i);
  }
  const Api api(library(header, "int f(unsigned x) { int sum = 0;" + tests + "return sum; }"), {}, {});
  const Expression widest = numbers_for(api, places(api, "f")[0]).front().value;
  EXPECT_EQ(widest.form, Form::kAnyOf);
  EXPECT_THAT(numbers_in(widest), UnorderedElementsAreArray(bits));
}

TEST(Choices, HoldAnEnumsZeroButNotItsEndAndStartWithTheClients) {
  const Api api(
      library("typedef enum { M_A, M_B, M_C, M_D, M_COUNT } m; int f(m x);", "int f(m x) { return x; }"),
      recording({{{"f", {integer(2)}}}}), {});
  const Hypotheses all = numbers_for(api, places(api, "f")[0]);
  EXPECT_THAT(numbers_in(all.front().value), UnorderedElementsAre(0, 1, 2, 3));
  EXPECT_EQ(usual(all.front().value).name, "M_C");
}

TEST(Buffers, GetInterleavedLengthsInTheirOrder) {
  const Api api(library("int f(const char* a, char* b, int c, int d);", R"(
int f(const char* a, char* b, int c, int d) {
  for (int i = 0; i < c && i < d; i++) b[i] = a[i];
  return 0;
})"),
                {}, {});
  EXPECT_EQ(inputs_for(api, places(api, "f"), 0).front().length, "c");
  EXPECT_EQ(outputs_for(api, places(api, "f"), 1).front().length, "d");
}

TEST(Buffers, GetTheLengthThatMetTheirEndInARecording) {
  const facts::Facts facts = library("int f(const unsigned char* a, int b, int c);",
                                     "int f(const unsigned char* a, int b, int c) { return a[0] + b + c; }");
  const Api api(facts, recording({{{"f", {block(40), integer(300), integer(40)}}}}), {});
  EXPECT_EQ(inputs_for(api, places(api, "f"), 0).front().length, "c");
}

TEST(Buffers, ArePaddedOnlyByAConstantThatEveryClientAdds) {
  const facts::Facts facts =
      library("#define Q 16\nint f(const unsigned char* a, unsigned long b);",
              "int f(const unsigned char* a, unsigned long b) { return b > 0 ? a[b - 1] : 0; }");
  const auto spare = [&](long first_extent, long second_extent) {
    const Api api(facts,
                  recording({{{"f", {block(first_extent), integer(100)}},
                              {"f", {block(second_extent), integer(200)}}}}),
                  {});
    return inputs_for(api, places(api, "f"), 0).front().spare;
  };
  EXPECT_EQ(spare(116, 216), 16);
  EXPECT_EQ(spare(116, 200), 0);
  EXPECT_EQ(spare(112, 212), 0);
}

TEST(Successes, FollowANamedResultAndEndWithNoTest) {
  const Api api(library("#define F_BAD 0\n#define F_OK 1\nint f(int x);",
                        "int f(int x) { if (x < 0) return F_BAD; return F_OK; }"),
                {}, {});
  const Hypotheses all = successes_for(api, api.function("f"));
  EXPECT_TRUE(passes(all.front().value, 1));
  EXPECT_FALSE(passes(all.front().value, 0));
  EXPECT_FALSE(all.back().value);
}

TEST(Successes, FollowWhatTheClientsGot) {
  const facts::Facts facts =
      library("int f(int x);", "int f(int x) { if (x == 7) return 0; if (x) return 1; return x + x; }");
  for (const long got : {0, 1}) {
    const Api api(facts, recording({{{"f", {integer(7)}, integer(got)}}}), {});
    const Expression test = successes_for(api, api.function("f")).front().value;
    EXPECT_TRUE(passes(test, got)) << program::text_of(test, facts);
    EXPECT_FALSE(passes(test, 1 - got)) << program::text_of(test, facts);
  }
}

Contracts proposed_with(const project::Hints& hints) {
  static const facts::Facts facts =
      library("typedef struct q q; q* qa(const char* text); int qb(const q* x, int y); void qc(q* x);", R"(
struct q { int v; };
q* qa(const char* text) { return text[0] ? calloc(1, sizeof(q)) : NULL; }
int qb(const q* x, int y) { return x->v + y; }
void qc(q* x) { free(x); })");
  project::Project project;
  project.hints = hints;
  return propose(Api(facts, {}, project));
}

TEST(Hints, OverruleTheEvidence) {
  EXPECT_TRUE(proposed_with({}).at("qa").result->is_owned());
  const Contracts contracts = proposed_with({.exclude = {"qb"}, .ownership = {{"qa", "borrowed"}}});
  EXPECT_EQ(contracts.at("qa").result->ownership, Ownership::kBorrowed);
  EXPECT_EQ(contracts.at("qa").result->source, Source::kHint);
  EXPECT_THAT(contracts.at("qb").excluded, HasSubstr("recipe"));
}

TEST(Hints, AreRefusedIfTheyCanHaveNoEffect) {
  const std::vector<std::pair<project::Hints, std::string>> refusals = {
      {{.exclude = {"qx"}}, "not a public function"},
      {{.entries = {"qb"}}, "can carry a document"},
      {{.exclude = {"qa"}, .entries = {"qa"}}, "both exclude"},
      {{.ownership = {{"qb", "owned"}}}, "no object or memory"},
      {{.ownership = {{"qb.y", "consumed"}}}, "no object or memory"},
      {{.ownership = {{"qb.z", "consumed"}}}, "no such parameter"}};
  for (const auto& refusal : refusals)
    EXPECT_THAT([&] { proposed_with(refusal.first); }, ThrowsMessage<Error>(HasSubstr(refusal.second)));
}

}  // namespace
}  // namespace lorimer::contracts
