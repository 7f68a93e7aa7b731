#include <rapidcheck.h>

#include <random>

#include "learn/contracts/proposal.h"
#include "learn/contracts/recording.h"
#include "learn/facts/library.h"
#include "learn/program/edit.h"
#include "learn/program/print.h"
#include "learn/program/validate.h"
#include "learn/protocol/composer.h"
#include "learn/protocol/stories.h"

namespace lorimer::protocol {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Not;
using traces::block;
using traces::freed;
using traces::integer;
using traces::object;

const facts::Facts& book_facts() {
  static const facts::Facts facts = facts::facts_of(R"(
typedef struct book book;
typedef struct page page;
typedef struct pen pen;
book* book_new(void);
void book_set_mode(book* b, int mode);
void book_watch(book* b, int (*seen)(void* user, const char* text, unsigned long size), void* user);
int book_read(book* b, const unsigned char* data, unsigned long size);
page* book_next(book* b);
int book_finish(book* b);
int book_sign(book* b, pen* p);
void book_free(book* b);
int page_turn(page* p);
int page_copy(const page* p, char* out, unsigned long capacity);
char* page_text(const page* p);
void page_join(page* p, page* other);
void page_free(page* p);)",
                                                    R"(
#include <stdlib.h>
#include <string.h>
#include "api.h"
struct book { int mode, left; int (*seen)(void*, const char*, unsigned long); };
struct page { int side; page* next; };
struct pen { int ink; };
book* book_new(void) { return calloc(1, sizeof(book)); }
void book_set_mode(book* b, int mode) { b->mode = mode; }
void book_watch(book* b, int (*seen)(void*, const char*, unsigned long), void* user) { b->seen = seen; }
int book_read(book* b, const unsigned char* data, unsigned long size) {
  if (size == 0 || data[0] != 'B') return -1;
  b->left = data[size - 1];
  return 0;
}
page* book_next(book* b) { return b->left-- > 0 ? calloc(1, sizeof(page)) : NULL; }
int book_finish(book* b) { if (b->left > 0) return -1; b->mode = 0; return 0; }
int book_sign(book* b, pen* p) { b->mode = p->ink--; return 0; }
void book_free(book* b) { free(b); }
int page_turn(page* p) { if (p->side++ > 1) return -1; return 0; }
int page_copy(const page* p, char* out, unsigned long capacity) { memset(out, p->side, capacity); return 0; }
char* page_text(const page* p) { return strdup(p->side ? "back" : "front"); }
void page_join(page* p, page* other) { p->next = other; }
void page_free(page* p) { if (p->next) page_free(p->next); free(p); })");
  return facts;
}

/// Such as "a b*(c)", where b repeats with c as its body.
std::string outline(const Steps& steps) {
  Strings parts;
  for (const Step& step : steps)
    parts.push_back(step.function + (step.repeats ? "*(" + outline(step.body) + ")" : ""));
  return join(parts, " ");
}

std::vector<Protocol> protocols_of(const std::vector<std::vector<traces::Call>>& runs) {
  const contracts::Api api(book_facts(), traces::recording(runs), {});
  return clients_protocols(api, contracts::propose(api), "book_read");
}

const traces::Call kNew = {"book_new", {}, object(1), 1};
const traces::Call kRead = {"book_read", {object(1), block(9), integer(9)}, integer(0), 2};
const traces::Call kFinish = {"book_finish", {object(1)}, integer(0), 3};
const traces::Call kFree = {"book_free", {freed(1)}, {}, 4};

TEST(Stories, FoldARecurringSiteIntoALoop) {
  std::vector<traces::Call> run = {kNew, {"book_set_mode", {object(1), integer(1)}, {}, 5}, kRead};
  for (const int page : {2, 3, 4}) {
    run.push_back({"book_next", {object(1)}, object(page), 6});
    run.push_back({"page_turn", {object(page)}, integer(0), 7});
    run.push_back({"page_free", {freed(page)}, {}, 8});
  }
  append(run, {kFinish, kFree});
  const std::vector<Protocol> protocols = protocols_of({run});
  ASSERT_EQ(protocols.size(), 1);
  EXPECT_EQ(outline(protocols[0].preparation), "book_set_mode");
  ASSERT_EQ(protocols[0].endings.size(), 1);
  EXPECT_EQ(outline(protocols[0].endings[0]), "book_next*(page_turn) book_finish");
  EXPECT_THAT(protocols[0].makers.at("struct book"), ElementsAre("book_new"));
}

TEST(Stories, LeaveOutOtherObjectsAndPutTheCommonestFirst) {
  const traces::Call unrelated = {"book_set_mode", {object(7), integer(1)}, {}, 5};
  const std::vector<Protocol> protocols = protocols_of({{kNew, kRead, kFree},
                                                        {kNew, unrelated, kRead, kFinish, kFree},
                                                        {kNew, kRead, unrelated, kFinish, kFree}});
  ASSERT_EQ(protocols.size(), 2);
  EXPECT_THAT(protocols[0].path(), ElementsAre("book_read", "book_finish"));
  EXPECT_THAT(protocols[1].path(), ElementsAre("book_read"));
}

class Composer : public testing::Test {
 protected:
  Composer() {
    contracts::Contract& entry = contracts_.at("book_read");
    const contracts::Opening& opening = entry.openings.at(0);
    entry.parameters.at(opening.parameter) = opening.claim;
  }

  Strings calls_in(const Protocol& protocol) const {
    const program::Program program = compose(api_, contracts_, protocol);
    EXPECT_EQ(program::first_breach(program, api_.facts), "");
    return program::called_functions(program);
  }

  const contracts::Api api_{book_facts(), {}, {}};
  contracts::Contracts contracts_ = contracts::propose(api_);
};

TEST_F(Composer, MakesWhatACallNeedsAndReleasesWhatItOwns) {
  EXPECT_THAT(
      calls_in({.isf = "book_read", .endings = {{{"book_next", true, {{"page_text"}}}}}}),
      IsSupersetOf({"book_new", "book_read", "book_next", "page_text", "free", "page_free", "book_free"}));
}

TEST_F(Composer, FollowsTheStandingHypothesis) {
  contracts::Claim& result = contracts_.at("book_next").result;
  while (result->is_owned()) ++result.chosen;
  EXPECT_THAT(calls_in({.isf = "book_read", .endings = {{{"book_next"}}}}), Not(Contains("page_free")));
}

TEST_F(Composer, NamesTheParameterThatNothingMakesButPassesOverSuchAnOption) {
  contracts::Claim& pen = contracts_.at("book_sign").parameters[1];
  while (pen->shape != contracts::Shape::kHandle) ++pen.chosen;
  EXPECT_THAT(calls_in({.isf = "book_read",
                        .options = {{"book_sign", "struct book"}, {"book_finish", "struct book"}}}),
              testing::AllOf(Contains("book_finish"), Not(Contains("book_sign"))));
  try {
    calls_in({.isf = "book_read", .endings = {{{"book_sign"}}}});
    ADD_FAILURE() << "it was composed";
  } catch (const Unfit& unfit) {
    EXPECT_EQ(unfit.function, "book_sign");
    EXPECT_EQ(unfit.parameter, 2);
  }
}

/// Each function has at most one place, as in the protocols that stories and probes give.
class RandomProtocol {
 public:
  explicit RandomProtocol(uint64_t seed) : random_(seed) { std::ranges::shuffle(unused_, random_); }

  Protocol make() {
    Protocol protocol = {.isf = "book_read", .deferred = below(4) == 0, .chunked = below(4) == 0};
    if (below(3) == 0) protocol.preparation = {{take()}};
    for (size_t count = below(3); count > 0; --count) {
      if (Steps ending = steps(); !ending.empty()) protocol.endings.push_back(ending);
    }
    protocol.deferred &= !protocol.endings.empty();
    while (!unused_.empty() && below(6) > 0) {
      const std::string function = take();
      protocol.options.push_back({function, "struct " + function.substr(0, function.find('_')),
                                  static_cast<Moment>(below(4)), below(4) == 0});
    }
    return protocol;
  }

 private:
  size_t below(size_t limit) { return random_() % limit; }

  std::string take() {
    std::string function = unused_.back();
    unused_.pop_back();
    return function;
  }

  Steps steps() {
    Steps made;
    while (!unused_.empty() && below(3) > 0) {
      made.push_back({take(), below(3) == 0});
      if (made.back().repeats) made.back().body = steps();
    }
    return made;
  }

  std::mt19937_64 random_;
  Strings unused_ = split(
      "book_set_mode book_watch book_next book_finish book_sign page_turn page_copy page_text page_join");
};

TEST_F(Composer, GivesAValidProgramOrSaysWhyNot) {
  int composed = 0;
  ASSERT_TRUE(rc::check([&](uint64_t seed) {
    try {
      const program::Program program = compose(api_, contracts_, RandomProtocol(seed).make());
      ++composed;
      const std::string breach = program::first_breach(program, api_.facts);
      if (!breach.empty()) RC_FAIL(breach + " in\n" + program::text_of(program::print(program, api_.facts)));
    } catch (const Unfit& unfit) {
      RC_ASSERT(!unfit.why.empty());
    }
  }));
  EXPECT_GT(composed, 20);
}

}  // namespace
}  // namespace lorimer::protocol
