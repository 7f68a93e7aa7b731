#include "write/plan/plan.h"

#include <gmock/gmock.h>

#include "write/plan/print.h"
#include "write/plan/validate.h"

namespace lorimer::plan {
namespace {

using testing::HasSubstr;
using testing::Not;

const Step kMake = line("doc *d = open_doc();", {.makes = {"d"}});
const Step kUse = line("use(d);", {.uses = {"d"}});
const Step kRelease = line("close_doc(d);", {.takes = {"d"}});

Plan plan_of(Steps steps) {
  return {.routines = {{.name = "run", .head = "void run(FuzzBytes input)", .body = std::move(steps)}}};
}

std::string printed(const Plan& plan) {
  return text_of(print(tidied(plan)));
}

Step optional(const std::string& function, Steps body) {
  Step step = block(std::move(body));
  step.optional = function;
  return step;
}

TEST(Ownership, IsKeptByMakingUsingAndReleasingOnEveryPath) {
  EXPECT_EQ(first_breach(plan_of({kMake, when("x", {kUse, kRelease}, {kRelease})})), "");
}

TEST(Ownership, EachBreachIsNamed) {
  EXPECT_THAT(first_breach(plan_of({kUse})), HasSubstr("before it is made"));
  EXPECT_THAT(first_breach(plan_of({kMake, kUse})), HasSubstr("d is never released"));
  EXPECT_THAT(first_breach(plan_of({kMake, kRelease, kUse})), HasSubstr("after it is gone"));
  EXPECT_THAT(first_breach(plan_of({kMake, kRelease, kRelease})), HasSubstr("after it is gone"));
  EXPECT_THAT(first_breach(plan_of({kMake, when("x", {kRelease})})), HasSubstr("only one branch"));
  EXPECT_THAT(first_breach(plan_of({kMake, loop("for (;;)", {kRelease})})), HasSubstr("twice or never"));
  EXPECT_THAT(first_breach(plan_of({line("doc *d = peek();", {.borrows = {"d"}}), kRelease})),
              HasSubstr("which is borrowed"));
}

TEST(Pruning, RenumbersTheChoiceAndDropsWhatOnlyItNeeded) {
  Plan plan = plan_of({{.kind = Kind::kChoice,
                        .body = {optional("a", {line("a();")}), optional("b", {line("b(on_b);")}),
                                 optional("c", {line("c();")})}}});
  plan.routines.push_back({.name = "on_b", .head = "void on_b(void)"});
  EXPECT_THAT(printed(plan),
              testing::AllOf(HasSubstr("fuzz_choose(3)"), HasSubstr("static void on_b(void) {")));
  EXPECT_TRUE(prune(plan, "b"));
  EXPECT_FALSE(prune(plan, "b"));
  EXPECT_THAT(printed(plan), testing::AllOf(HasSubstr("fuzz_choose(2)"), HasSubstr("case 1:\nc();"),
                                            Not(HasSubstr("on_b"))));
}

TEST(Tidying, KeepsACallWhoseResultNothingNeeds) {
  Step test = when("f() == 0", {hole("then")});
  test.call = "f()";
  EXPECT_THAT(printed(plan_of({test})), HasSubstr("{\nf();\n}"));
}

TEST(Printing, MarksWhatRunsOnlyAfterSuccess) {
  Step test = when("parse(input)", {line("later();")});
  test.accepts = true;
  Plan plan = plan_of({line("sooner();"), test});
  plan.routines.push_back({.name = "sooner", .head = "void sooner(void)", .body = {line("a();")}});
  plan.routines.push_back({.name = "later", .head = "void later(void)", .body = {line("b();")}});
  const std::vector<Line> lines = print(plan);
  EXPECT_FALSE(std::ranges::find(lines, "a();", &Line::text)->after_success);
  EXPECT_TRUE(std::ranges::find(lines, "b();", &Line::text)->after_success);
}

TEST(Printing, PutsWhatEndsBothBranchesAfterThem) {
  EXPECT_THAT(printed(plan_of({when("f(d)", {line("g(d);"), kRelease}, {kRelease})})),
              HasSubstr("if (f(d)) g(d);\nclose_doc(d);\n}"));
  const Steps own = {kMake, kRelease};
  EXPECT_THAT(printed(plan_of({when("f()", own, own)})), HasSubstr("close_doc(d);\n} else"));
  Step way_in = when("parse(d)", {kRelease}, {kRelease});
  way_in.accepts = true;
  EXPECT_THAT(printed(plan_of({way_in})), HasSubstr("close_doc(d);\n} else"));
}

TEST(Negation, TurnsOnlyTheOutermostComparison) {
  EXPECT_EQ(negated("f(a == b) >= 0"), "f(a == b) < 0");
  EXPECT_EQ(negated("!is_error(r)"), "is_error(r)");
  EXPECT_EQ(negated("r == OK || r == END"), "!(r == OK || r == END)");
}

}  // namespace
}  // namespace lorimer::plan
