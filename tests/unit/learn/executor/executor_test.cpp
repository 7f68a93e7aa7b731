#include "learn/executor/executor.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/json.h"
#include "base/process.h"
#include "learn/program/print.h"
#include "learn/program/random_program.h"
#include "learn/program/scaffolding.h"
#include "target/project/flags.h"
#include "target/project/project.h"

namespace lorimer::executor {
namespace {

using namespace program;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// A prepared project, made of files of tests/libs/tiny.
struct Bench {
  Scratch folder;
  project::Layout layout{folder.path()};
  Path tree = layout.tree(project::Variant::kAddress);
  std::unique_ptr<Executor> executor;

  Bench(const Strings& units, project::Project project, const facts::Facts& facts) {
    fs::create_directories(tree);
    fs::copy(resource("tests/libs/tiny"), tree);
    for (const std::string& unit : units) {
      Strings compile = {"clang", "-c", unit + ".c"};
      append(compile, project::compiler_flags(project::Variant::kAddress));
      run_checked({.arguments = compile, .folder = tree});
      run_checked({.arguments = {"ar", "rcs", "libtiny.a", unit + ".o"}, .folder = tree});
    }
    project.include_dirs = {"."};
    project.libraries = {"libtiny.a"};
    save(layout.project(), project);
    executor = std::make_unique<Executor>(layout, facts);
  }
};

Bench& bench() {
  static Bench only({"tiny", "broken"}, {.headers = {"tiny.h"}}, tiny());
  return only;
}

std::string input(const std::string& document, std::string choices = "") {
  choices.resize(kLongestTrailer);
  return document + choices;
}

Run run_once(const Program& program, const std::string& document = "abc", const Limits& limits = {}) {
  return bench().executor->run(program, {input(document)}, limits).at(0);
}

/// All that blame reads, in one line.
std::string fault_of(const Program& program, const Limits& limits = {}) {
  const std::optional<Fault> fault = run_once(program, "abc", limits).fault;
  if (!fault) return "none";
  return fmt::format("{} in {}{}{}{}{}{}", name_of(fault->cause), fault->function,
                     fault->in_program ? ", program" : "", fault->own_memory ? ", own" : "",
                     fault->argument > 0 ? fmt::format(", argument {}", fault->argument) : "",
                     fault->releaser.empty() ? "" : ", released by " + fault->releaser,
                     fault->giver.empty() ? "" : ", from " + fault->giver);
}

std::string fault_of(Statements body, const Limits& limits = {}) {
  return fault_of(running(std::move(body)), limits);
}

std::vector<long> noted(const Run& run) {
  EXPECT_EQ(run.fault.value_or(Fault()).headline, "");
  std::vector<long> values;
  for (const Called& call : run.calls) {
    if (call.function == "note") values.push_back(call.result);
  }
  return values;
}

Statement note(Expression value) {
  return does("note", {std::move(value)});
}

Statement unowned_box() {
  return declare("b", type("box *"), call("box_new"));
}

Expression first_byte() {
  return {Form::kPointee, "", {field(variable("input"), "data")}};
}

TEST(Executor, DropsWhatDoesNotCompileOrLink) {
  EXPECT_THAT(build_executor(bench().layout, tiny()),
              ElementsAre("undefined", "needs_undefined", "undeclared"));
  EXPECT_THROW(run_once(running({does("undefined")})), Error);
  EXPECT_THROW(run_once(running({new_box("b")})), Error);
}

TEST(Executor, CallsEveryFormOfFunction) {
  const Expression b = variable("b");
  const Expression both = variable("both");
  EXPECT_THAT(noted(run_once(running(
                  {new_box("b"), assign(field(b, "ready"), number(3)), note(call("box_add", {b, number(4)})),
                   note(field(b, "count")), free_box("b"), note(call("twice", {variable("tiny_level")})),
                   note(call("sum", {number(3), number(1), number(-2), number(30)})),
                   declare("both", {"pair"}, call("pair_make", {number(100), number(2)})),
                   assign(field(both, "ratio"), apply(field(both, "ratio"), "+", call("fuzz_real"))),
                   note(call("pair_sum", {both})), note(call("narrow", {number(-1)}))}))),
              ElementsAre(5, 5, 14, 29, 130, 255));
}

TEST(Executor, RunsCallbacksAndJumpsOutOfThem) {
  const Expression data = field(variable("input"), "data");
  const Routine visit = {
      "visit",
      visitor_type(),
      {declare("both", {"pair"}),
       note(apply(variable("item"), "*", variable("weight"))),
       when(apply(variable("item"), "==", number(0)), {does("box_fail", {variable("state")})}),
       {Kind::kReturn, number(1)}}};
  const Statement guard = {
      Kind::kGuard,
      call("box_escape", {variable("b")}),
      {does("each", {data, number(4), {Form::kRoutine, "visit"}, variable("b")}), note(number(99))}};
  const executor::Run run =
      run_once(running({new_box("b"), guard, free_box("b"), note(number(7))}, {visit}), {"\2\xfe\0\4", 4});
  EXPECT_THAT(noted(run), ElementsAre(5, -5, 0, 7));
  EXPECT_EQ(run.calls.at(2).function, "each");
  EXPECT_FALSE(run.calls.at(2).returned);
  EXPECT_EQ(
      fault_of({new_box("b"), {Kind::kGuard, guard.value}, does("box_fail", {variable("b")}), free_box("b")}),
      "wild in box_fail");
}

TEST(Executor, BlamesMemory) {
  const Expression b = variable("b");
  const Statement release = does("box_free", {b});
  EXPECT_EQ(fault_of({does("fill", {call("fuzz_room", {number(5)}), number(6)})}),
            "overrun in fill, own, argument 1");
  EXPECT_EQ(fault_of({declare("n", {"int"}), does("fill", {address(variable("n")), number(5)})}),
            "overrun in fill, own, argument 1");
  EXPECT_EQ(fault_of({does("each", {text("ab"), number(4), {Form::kRoutine, "twice"}, null()})}),
            "overrun in each, own, argument 1");
  EXPECT_EQ(fault_of({does("fill", {text("ab"), number(1)})}), "wild in fill, own, argument 1");
  EXPECT_EQ(fault_of({unowned_box(), does("fill", {field(b, "text"), number(6)})}),
            "overrun in fill, argument 1");
  EXPECT_EQ(fault_of({unowned_box(), release, release}),
            "released in box_free, argument 1, released by box_free, from box_new");
  EXPECT_EQ(fault_of({unowned_box(), does("free", {b}), does("twice", {number(1)}), note(field(b, "count"))}),
            "released in twice, program, released by free, from box_new");
  EXPECT_EQ(fault_of({does("keep", {call("fuzz_copy", {variable("input")})})}),
            "released in keep, program, own, argument 1, released by keep");
  EXPECT_EQ(fault_of({declare("n", {"int"}), does("keep", {address(variable("n"))})}),
            "bad-release in keep, own, argument 1");
  EXPECT_EQ(fault_of({does("keep", {field(call("pair_make", {number(1), number(1)}), "text")})}),
            "bad-release in keep, argument 1, from pair_make");
  EXPECT_EQ(fault_of({does("box_free", {null()})}), "null in box_free");
}

TEST(Executor, TellsLeaksFromLazyInitialisation) {
  EXPECT_EQ(fault_of({does("misbehave", {number('o')})}), "none");
  EXPECT_EQ(fault_of({unowned_box(), note(number(1))}), "leak in box_new, from box_new");
  EXPECT_EQ(fault_of({declare("b", type("box *")), does("box_open", {address(variable("b"))})}),
            "leak in box_open, from box_open");
  EXPECT_EQ(fault_of({unowned_box(), does("free", {variable("b")})}), "leak in box_new");
  for (const char how : {'l', 'd'}) {
    const Statement leak = does("misbehave", {number(how)});
    EXPECT_EQ(fault_of({leak, note(number(1))}), "leak in misbehave");
    EXPECT_EQ(fault_of({leak}, {.leaking = {"misbehave"}}), "none");
    EXPECT_EQ(fault_of({leak, unowned_box()}, {.leaking = {"misbehave"}}), "leak in box_new, from box_new");
  }
}

TEST(Executor, NamesEachCauseAndGoesOn) {
  Strings inputs;
  for (const char how : std::string("nwaeE.hHpmsfn.")) inputs.push_back(input({how}));
  const std::vector<executor::Run> runs = bench().executor->run(running({does("misbehave", {first_byte()})}),
                                                                inputs, {.input = 100'000, .faults = 12});
  Strings causes;
  Strings signatures;
  for (const executor::Run& run : runs) {
    EXPECT_THAT(run.edges, testing::Not(IsEmpty()));
    causes.push_back(run.fault ? name_of(run.fault->cause) : "none");
    if (run.fault) add_once(signatures, run.fault->signature);
  }
  EXPECT_EQ(join(causes, " "),
            "null wild abort exit exit none hang hang hang out-of-memory side-effect side-effect null");
  EXPECT_THAT(signatures, SizeIs(9));
  EXPECT_EQ(runs.at(6).fault.value_or(Fault()).headline, "passed the limit on the work for one input");
  EXPECT_EQ(runs.at(7).fault.value_or(Fault()).headline, "ran without end");
  EXPECT_EQ(runs.at(8).fault.value_or(Fault()).headline, "waited without end");
}

TEST(Executor, StandsInForTheCLibraryOnlyWhenAskedTo) {
  const Statements body = {assign(variable("fuzz_shut_in"), number(1)),
                           note(call("misbehave", {number('f')})), note(call("look_up"))};
  EXPECT_THAT(noted(run_once(running(body))), ElementsAre(-1, -2));
  EXPECT_THAT(noted(run_once(running({body[2]}))), ElementsAre(0));
}

TEST(Executor, RunsAnApplicationBesideItsData) {
  const facts::Facts facts = {
      .functions = {
          {.name = "main", .result = {"int"}, .parameters = {{"argc", {"int"}}, {"argv", type("char **")}}}}};
  const Bench application({"application"}, {.application = true, .runtime_data = {"tiny.h"}}, facts);
  const Expression path = {Form::kOneOf, "", {call("fuzz_data", {text("tiny.h")}), text("missing")}};
  const Program program =
      running({does("fuzz_start_application"),
               {Kind::kGuard,
                variable("fuzz_escape"),
                {does("main", {number(2), call("fuzz_arguments", {text("name"), null(), path})})}}});
  const std::vector<executor::Run> runs = application.executor->run(program, {input(""), input("", "\1")});
  ASSERT_THAT(runs, SizeIs(2));
  EXPECT_FALSE(runs[0].calls.at(0).returned);
  EXPECT_EQ(runs[1].calls.at(0).result, 3);
  EXPECT_FALSE(runs[1].fault);
  EXPECT_THAT(text_of(print(program, facts)),
              testing::HasSubstr("if (setjmp(fuzz_escape) == 0) {\napplication_main(2, "));
}

TEST(Executor, KeepsOutputs) {
  const Program program =
      running({does("fill", {call("fuzz_room", {number(100)}), number(3)}), does("fuzz_room", {number(8)}),
               does("save", {call("fuzz_new_path"), text("file")}),
               does("fuzz_take", {text("xy"), number(2)}), does("fuzz_take", {text("z"), number(1)})});
  EXPECT_THAT(run_once(program).written, ElementsAre(3, 0));
  EXPECT_THAT(run_once(program).outputs, IsEmpty());
  EXPECT_THAT(run_once(program, "", {.keep_outputs = true}).outputs, ElementsAre("abc", "file", "xyz"));
}

TEST(Executor, ReadsAndSeeks) {
  const auto seek = [](long offset, int whence) {
    return note(call("fuzz_seek", {number(offset), number(whence)}));
  };
  EXPECT_THAT(
      noted(run_once(running({declare("byte", {"char"}), note(call("fuzz_open_reader", {variable("input")})),
                              seek(-1, SEEK_END), does("fuzz_read", {address(variable("byte")), number(1)}),
                              note(variable("byte")), seek(1, SEEK_CUR),
                              does("fuzz_unget", {variable("byte")}), note(call("fuzz_tell"))}))),
      ElementsAre(3, 2, 'c', -1, 2));
}

TEST(Executor, RepeatsItselfWithinItsBudget) {
  Statement accepted = when(apply(first_byte(), "==", number('a')), {does("misbehave", {number('o')})});
  accepted.accepts = true;
  const Program program = running({accepted});
  const Strings inputs = {input("b"), input("a"), input("a")};
  const std::vector<executor::Run> first = bench().executor->run(program, inputs);
  const std::vector<executor::Run> second = bench().executor->run(program, inputs);
  ASSERT_THAT(first, SizeIs(3));
  EXPECT_FALSE(first[0].accepted);
  EXPECT_TRUE(first[1].accepted);
  EXPECT_NE(first[1].edges, first[2].edges);
  EXPECT_EQ(std::tie(first[1].edges, first[1].work, first[1].compared),
            std::tie(second[1].edges, second[1].work, second[1].compared));
  EXPECT_TRUE(std::ranges::any_of(first[1].edges, is_entry));
  EXPECT_FALSE(std::ranges::all_of(first[1].edges, is_entry));
  EXPECT_THAT(bench().executor->run(program, inputs, {.budget = 1}), SizeIs(1));
}

TEST(Executor, DoesWhatThePrintedCDoes) {
  // One executable runs all the programs, and prints what they note.
  std::string code =
      "static long tell(long value) { printf(\"%ld \", value); return value; }\n#define note tell\n";
  std::string calls;
  std::string expected;
  int count = 0;
  ASSERT_TRUE(rc::check([&](uint64_t seed) {
    const Program program = RandomProgram(seed).make();
    std::mt19937 random(seed);
    std::string choices(kLongestTrailer, '\0');
    for (char& choice : choices) choice = static_cast<char>(random());
    const executor::Run run = bench().executor->run(program, {choices}).at(0);
    if (run.calls.size() == 256) return;
    for (const long value : noted(run)) expected += fmt::format("{} ", value);
    expected += "\n";
    std::map<std::string, std::string> names;
    for (const std::string& name : split("fuzz_run visit work shared"))
      names[name] = name + std::to_string(count);
    code += facts::rename_identifiers(text_of(print(program, tiny())), names);
    calls += fmt::format(
        "fuzz_bits = 0;\nfuzz_choices = (FuzzBytes){{(uint8_t *){}, "
        "{}}};\nfuzz_run{}((FuzzBytes){{0}});\nputs(\"\");\n",
        text_of(text(choices), tiny()), trailer_for(program), count++);
  }));
  const Path& tree = bench().tree;
  write_file(tree / "all.c", scaffold({.headers = {"tiny.h"}}, code + "int main(void) {\n" + calls + "}\n"));
  run_checked({.arguments = split("clang -w -fwrapv all.c tiny.c -o all"), .folder = tree});
  EXPECT_EQ(lines_of(run_checked({.arguments = {tree / "all"}}).out), lines_of(expected));
}

}  // namespace
}  // namespace lorimer::executor
