#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/process.h"
#include "learn/program/edit.h"
#include "learn/program/print.h"
#include "learn/program/random_program.h"
#include "learn/program/scaffolding.h"
#include "learn/program/validate.h"

namespace lorimer::program {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string breach(Statements body) {
  return first_breach(running(std::move(body)), tiny());
}

std::string printed(const Program& program) {
  EXPECT_EQ(first_breach(program, tiny()), "");
  return text_of(print(program, tiny()));
}

Statement use(const std::string& box) {
  return does("box_add", {variable(box), number(1)});
}

TEST(Validator, ChecksNamesAndTypes) {
  EXPECT_EQ(breach({use("b")}), "b is not declared");
  EXPECT_EQ(breach({declare("input", {"int"})}), "input is declared twice");
  EXPECT_EQ(breach({does("nothing")}), "nothing is not a function");
  EXPECT_EQ(breach({does("note")}), "note takes 1 arguments, not 0");
  EXPECT_EQ(breach({does("note", {field(variable("input"), "length")})}), "input has no field length");
  EXPECT_EQ(breach({does("pair_sum", {number(1)})}), "pair_sum is given what is no pair");
  EXPECT_EQ(breach({choose({{Kind::kBreak}})}), "break is outside a loop");
  EXPECT_EQ(breach({when(number(1), {declare("n", {"int"})}), does("note", {variable("n")})}),
            "n is not declared");
}

TEST(Validator, FollowsOwnershipOnEveryPath) {
  const Expression flag = call("fuzz_flag");
  EXPECT_EQ(breach({new_box("b"), use("b"), free_box("b")}), "");
  EXPECT_EQ(breach({new_box("b")}), "b is never released");
  EXPECT_EQ(breach({new_box("b"), when(flag, {free_box("b")})}), "b is not always released");
  EXPECT_EQ(breach({new_box("b"), choose({free_box("b"), use("b")})}), "b is not always released");
  EXPECT_EQ(breach({new_box("b"), free_box("b"), free_box("b")}), "b is released twice");
  EXPECT_EQ(breach({new_box("b"), free_box("b"), use("b")}), "b is used after it is released");
  EXPECT_EQ(breach({new_box("b"), repeat(number(2), {free_box("b")})}), "b is released inside a loop");
  EXPECT_EQ(breach({new_box("b"), when(flag, {{Kind::kReturn}}), free_box("b")}), "b is never released");
  EXPECT_EQ(breach({repeat(number(2), {new_box("b"), when(flag, {{Kind::kBreak}}), free_box("b")})}),
            "b is never released");
  EXPECT_EQ(breach({new_box("b"), repeat(number(2), {when(flag, {free_box("b"), {Kind::kReturn}})}),
                    free_box("b")}),
            "");
}

TEST(Validator, ChangesHandsOnlyWhereAConditionHolds) {
  const Statement made = declare("b", type("box *"), call("box_new"));
  EXPECT_EQ(breach({made, making("b", when(variable("b"), {free_box("b")}))}), "");
  EXPECT_EQ(breach({made, making("b", when(variable("b"), {})), free_box("b")}),
            "b is released where it is not owned");
  EXPECT_EQ(breach({new_box("b"), taking("b", when(use("b").value, {}, {free_box("b")}))}), "");
}

TEST(Tidier, KeepsOnlyWhatActs) {
  const Routine idle = {"idle", function_type("void", {{"n", {"int"}}}), {choose({})}};
  const Routine work = {
      "work", function_type("void", {{"unused", {"int"}}, {"n", {"int"}}}), {does("note", {variable("n")})}};
  Program program = running(
      {declare("copy", type("void *"), call("fuzz_copy", {variable("input")})),
       declare("size", {"size_t"}, call("fuzz_open_reader", {variable("input")})),
       declare("result", {"int"}, call("twice", {number(1)})),
       when(apply(call("narrow", {number(2)}), "==", variable("result")), {does("idle", {number(1)})}),
       assign(variable("shared"), number(3)), repeat(number(3), {choose({})}),
       choose({does("work", {number(4), number(5)})})},
      {idle, work});
  program.shared = {{"shared", {"int"}}};
  EXPECT_EQ(printed(tidied(program, tiny())),
            "static void work(int n) {\nnote(n);\n}\n\n"
            "static void fuzz_run(FuzzBytes input) "
            "{\nfuzz_open_reader(input);\ntwice(1);\nnarrow(2);\nwork(5);\n}\n\n");
}

TEST(Condenser, CallsWhatAlwaysComesFirstOnceAndDropsWhatOnlyForwards) {
  const facts::Type of_number = function_type("void", {{"n", {"int"}}});
  const Routine look = {"look", of_number, {does("note", {variable("n")})}};
  const Routine work = {"work", of_number, {does("twice", {variable("n")}), does("narrow", {variable("n")})}};
  const auto both = [](const char* name) {
    return Statements{does("look", {variable(name)}), does("work", {variable(name)})};
  };
  Statements body = {declare("a", {"int"}), declare("b", {"int"}), when(variable("a"), both("b"))};
  append(body, both("a"));
  EXPECT_EQ(printed(condensed(running(body, {look, work}), tiny())),
            "static void work(int n) {\nnote(n);\ntwice(n);\nnarrow(n);\n}\n\n"
            "static void fuzz_run(FuzzBytes input) {\nint a = 0;\nint b = 0;\nif (a) "
            "work(b);\nwork(a);\n}\n\n");

  body.push_back(does("work", {variable("b")}));
  EXPECT_THAT(printed(condensed(running(body, {look, work}), tiny())),
              HasSubstr("note(a);\nwork(a);\nwork(b);"));
}

TEST(Condenser, NamesAResultOnlyIfItIsReadOrMayBeWrittenLater) {
  const Statement slot = declare("made", type("box *"), null());
  const Statement opening = does("box_open", {address(variable("made"))});
  const auto text_in_a_block = [](const Statements& body) {
    return printed(condensed(running({{.kind = Kind::kBlock, .body = body}}), tiny()));
  };
  EXPECT_THAT(text_in_a_block({slot, opening}), HasSubstr("{\nbox_open((box *[]){NULL});\n}"));
  EXPECT_THAT(text_in_a_block({slot, opening, does("note", {number(1)})}), HasSubstr("box_open(&made);"));
}

TEST(Condenser, TestsAStatusWhereItIsMadeUnlessSomethingElseComesFirst) {
  const Statement status = declare("status", {"long"}, call("note", {number(1)}));
  const auto tested_by = [&](const Expression& condition) {
    return printed(condensed(running({status, when(condition, {does("twice", {number(2)})})}), tiny()));
  };
  EXPECT_THAT(tested_by(apply(variable("status"), "==", number(0))),
              HasSubstr("if (note(1) == 0) twice(2);"));
  EXPECT_THAT(tested_by(apply(call("fuzz_flag"), "&&", variable("status"))), HasSubstr("status = note(1);"));
}

TEST(Condenser, NamesALongListThatRecurs) {
  Expression list = {Form::kOneOf};
  for (const char* name : {"BOX_KEEPS_ITS_LID_ON", "BOX_LOSES_ITS_LID_AT_ONCE", "BOX_HAS_NEVER_HAD_A_LID"})
    list.operands.push_back(number(std::ssize(list.operands), name));
  const auto text_with = [&](size_t calls) {
    return text_of(print(condensed(running(Statements(calls, does("note", {list}))), tiny()), tiny()));
  };
  EXPECT_THAT(text_with(1), HasSubstr("note(FUZZ_ONE_OF(BOX_KEEPS"));
  EXPECT_THAT(text_with(2), AllOf(HasSubstr("static long any_value(void) {\nreturn FUZZ_ONE_OF(BOX_KEEPS"),
                                  HasSubstr("note(any_value());\nnote(any_value());")));
}

TEST(Tidier, SaysOnceWhatBothBranchesDo) {
  const Statement both = does("note", {number(1)});
  const Statement more = does("twice", {number(2)});
  const auto text_for = [&](const Expression& condition, const Statements& body) {
    return printed(tidied(running({when(condition, body, {both})}), tiny()));
  };
  EXPECT_THAT(text_for(call("look_up"), {both}), HasSubstr("{\nlook_up();\nnote(1);\n}"));
  EXPECT_THAT(text_for(field(variable("input"), "size"), {both, more}),
              HasSubstr("note(1);\nif (input.size) twice(2);"));
  EXPECT_THAT(text_for(call("look_up"), {both, more}), HasSubstr("} else {\nnote(1);"));
}

TEST(Printer, LeavesALoopEarlyInPlaceOfAnElse) {
  const Statement turn =
      when(apply(call("note", {number(1)}), ">", number(0)), {does("twice", {number(2)})}, {{Kind::kBreak}});
  EXPECT_THAT(printed(running({repeat(number(3), {turn})})),
              HasSubstr("if (note(1) <= 0) break;\ntwice(2);\n}"));
}

TEST(Printer, PutsASwitchedCallOnOneLine) {
  EXPECT_THAT(printed(running({when(call("fuzz_flag"), {does("note", {number(1)})})})),
              HasSubstr("\nif (fuzz_flag()) note(1);\n"));
}

TEST(Minimiser, FindsTheOneCallInFewTries) {
  Statements body;
  for (int i = 0; i < 64; ++i) {
    body.push_back(does("note", {number(i)}));
    body.back().optional = std::to_string(i);
  }
  int tries = 0;
  const Program least = minimised(running(body), tiny(), [&](const Program& smaller) {
    ++tries;
    return contains(optional_calls(smaller), "37");
  });
  EXPECT_THAT(optional_calls(least), ElementsAre("37"));
  EXPECT_LE(tries, 13);
}

TEST(Minimiser, HollowsACallWithoutMovingTheOthers) {
  const auto optional = [](Statement statement, const char* function) {
    statement.optional = function;
    return statement;
  };
  const Statement note = does("note", {number(1)});
  const Program program =
      running({optional(when(call("fuzz_flag"), {note}), "note"),
               choose({optional(note, "note"), optional(does("twice", {number(2)}), "twice")})});
  const std::string text = printed(hollowed(program, "note"));
  EXPECT_THAT(text, AllOf(HasSubstr("fuzz_flag()"), HasSubstr("fuzz_choose(2)"), HasSubstr("case 1:"),
                          HasSubstr("twice(2)"), Not(HasSubstr("note("))));
}

TEST(Printer, CastsOnlyWhereCNeedsIt) {
  const Expression data = field(variable("input"), "data");
  EXPECT_THAT(
      printed(running({does("each", {data, number(0), number(0), null()}), does("fill", {data, null()}),
                       does("save", {call("fuzz_text", {variable("input")}), text("?\?/\0011")}),
                       declare("both", {"pair"}), declare("wide", type("const wchar_t *"), text("a", 4))})),
      HasSubstr(
          "each(input.data, 0, NULL, NULL);\nfill((char *)input.data, 0);\n"
          "save(fuzz_text(input), \"?\\?/\\0011\");\npair both = {0};\nconst wchar_t *wide = L\"a\";\n"));
}

TEST(Printer, DoesNotGuessWhatAnArrayOfArraysDecaysTo) {
  facts::Facts facts;
  facts.types.typedefs["matrix"] = {"double", false, "*", true, "9"};
  facts.functions = {{.name = "turn", .result = {"void"}, .parameters = {{"m", {"matrix"}}}}};
  const Program program =
      running({declare("whole", {"matrix"}), declare("flat", type("double *"), variable("whole")),
               does("turn", {variable("whole")}), does("turn", {variable("flat")})});
  EXPECT_THAT(text_of(print(program, facts)),
              HasSubstr("double *flat = (void *)whole;\nturn(whole);\nturn((void *)flat);"));
}

TEST(Printer, HasNoNeedlessParentheses) {
  const Expression sum = apply(variable("a"), "+", number(1));
  EXPECT_EQ(text_of(apply(apply(sum, "*", number(2)), "-", sum), tiny()), "(a + 1) * 2 - (a + 1)");
  EXPECT_EQ(text_of(apply(apply(sum, "<", number(2)), "&&", negation(field(variable("b"), "text"))), tiny()),
            "a + 1 < 2 && !b->text");
}

TEST(Printer, KeepsAssignmentsAcrossAJump) {
  const Statement guard = {
      Kind::kGuard, call("box_escape", {variable("b")}), {assign(variable("n"), number(1)), use("b")}};
  EXPECT_THAT(printed(running({new_box("b"), declare("n", {"int"}), guard, free_box("b")})),
              HasSubstr("int volatile n = 0;\nif (setjmp(box_escape(b)) == 0) {\nn = 1;\nb->add(b, 1);\n}"));
}

TEST(Printer, MarksWhatFollowsSuccess) {
  Statement accepted = when(call("twice", {number(1)}), {does("work")}, {does("narrow", {number(1)})});
  accepted.accepts = true;
  Strings marked;
  for (const Line& line : print(
           running({accepted}, {{"work", function_type("void", {}), {does("note", {number(1)})}}}), tiny())) {
    if (line.after_success && line.text.ends_with(';')) marked.push_back(line.text);
  }
  EXPECT_THAT(marked, ElementsAre("note(1);", "work();"));
}

TEST(Scaffolding, HasTheHelpersThatAreUsedAndNoOthers) {
  const std::string code = "static void run(FuzzBytes input) { f(fuzz_text(input)); }\n";
  const std::string text = scaffold({{"Why."}, {"lib.h"}, trailer_for(code)}, code);
  EXPECT_THAT(text, AllOf(HasSubstr("static void *fuzz_allocate("),
                          HasSubstr("\nrun(input);\n fuzz_release_blocks();\nreturn 0;")));
  EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("fuzz_choose"), HasSubstr("FUZZ_TRAILER"))));
}

TEST(Scaffolding, KeepsAHelperThatOnlyTheEntryPointStillResets) {
  EXPECT_THAT(prelude({"fuzz_bits"}, false), testing::HasSubstr("static unsigned fuzz_bits;"));
  EXPECT_THAT(prelude({"fuzz_close_files"}, false), testing::HasSubstr("static void fuzz_close_files("));
}

TEST(Scaffolding, HasATrailerForEveryChoice) {
  const Statement flags = does("note", {{Form::kAnyOf, "", Expressions(17, number(1))}});
  EXPECT_EQ(trailer_for(running({does("note", {number(1)})})), 0);
  EXPECT_EQ(trailer_for(running({flags, does("fuzz_real")})), 4);
  EXPECT_EQ(trailer_for(running({repeat(number(3), {choose({does("fuzz_real"), does("fuzz_real")})})})), 6);
  EXPECT_EQ(trailer_for(running({does("fuzz_reply", {number(0), number(1)})})), 1);
  EXPECT_EQ(trailer_for(running({repeat(number(1000, "FUZZ_ROUNDS"), {flags})})), kLongestTrailer);
}

RC_GTEST_PROP(Programs, StayValidWhenTidiedOrMinimised, (uint64_t seed)) {
  const Program program = RandomProgram(seed).make();
  RC_ASSERT(first_breach(program, tiny()) == "");
  const Program tidy = tidied(program, tiny());
  RC_ASSERT(first_breach(tidy, tiny()) == "");
  RC_ASSERT(first_breach(condensed(tidy, tiny()), tiny()) == "");
  const Strings calls = optional_calls(tidy);
  if (calls.empty()) return;
  const std::string& wanted = calls[seed % calls.size()];
  const Program least = minimised(
      tidy, tiny(), [&](const Program& smaller) { return contains(optional_calls(smaller), wanted); });
  RC_ASSERT(first_breach(least, tiny()) == "");
  RC_ASSERT(contains(optional_calls(least), wanted));
}

TEST(Programs, PrintAsCThatCompiles) {
  std::string code;
  int count = 0;
  ASSERT_TRUE(rc::check([&](uint64_t seed) {
    const Program program = RandomProgram(seed).make();
    std::map<std::string, std::string> names;
    for (const std::string& name : split("fuzz_run visit work shared"))
      names[name] = name + std::to_string(count);
    code += facts::rename_identifiers(printed(count++ % 2 == 0 ? program : tidied(program, tiny())), names);
  }));
  const Outcome outcome =
      run({.arguments = {"clang", "-fsyntax-only", "-xc", "-", "-I", resource("tests/libs/tiny"),
                         "-Wno-everything", "-Werror=incompatible-pointer-types", "-Werror=int-conversion",
                         "-Werror=pointer-sign", "-Werror=implicit-function-declaration", "-Werror=trigraphs",
                         "-Werror=return-type"},
           .input = scaffold({.headers = {"tiny.h"}}, code)});
  EXPECT_TRUE(outcome.ok()) << outcome.err;
}

}  // namespace
}  // namespace lorimer::program
