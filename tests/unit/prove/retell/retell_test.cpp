#include "prove/retell/retell.h"

#include <gmock/gmock.h>

#include "base/process.h"
#include "learn/program/scaffolding.h"

namespace lorimer::retell {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// It fails on the third item of a strict jar.
constexpr std::string_view kLibrary = R"(#include <stdio.h>
#include <stdlib.h>
enum { JAR_LAX, JAR_STRICT, JAR_WIDE = 4 };
typedef struct { int mode, items; const char *rest; } jar;
typedef struct { int size; } jar_item;
static inline void jar_set(jar *j, int mode) { j->mode |= mode; }
static inline void jar_shake(jar *j, const char *how) {}
static inline int jar_weigh(jar_item item, int (*scale)(int)) { return scale(item.size); }
static inline jar_item jar_next(jar *j) {
  if (++j->items == 3 && j->mode & JAR_STRICT) fprintf(stderr, "burst in jar_next \n"), exit(1);
  return (jar_item){*j->rest++};
}
)";

Retelling retold(const std::string& code, const std::string& trailer, bool in_cxx = false) {
  const Scratch folder;
  write_file(folder / "jar.h", kLibrary);
  const auto report_on = [&](const std::string& program) {
    const Path source = folder / (in_cxx ? "program.cc" : "program.c");
    write_file(source, program);
    const bool is_built =
        run({.arguments = {in_cxx ? "clang++" : "clang", "-w", source, "-o", folder / "program"}}).ok();
    return is_built ? run({.arguments = {folder / "program"}, .folder = folder.path()}).err : "";
  };
  const program::Frame frame = {
      .headers = {"jar.h"}, .trailer = static_cast<int>(trailer.size()), .in_cxx = in_cxx};
  return retell({.harness = program::formatted(program::scaffold(frame, code)),
                 .in_cxx = in_cxx,
                 .input = {"abcd" + trailer, "abcd"},
                 .kind = "burst",
                 .function = "jar_next",
                 .report_on = report_on,
                 .folder = folder.path()});
}

Strings statements_of(const std::string& program) {
  Strings lines = lines_of(program.substr(program.find("int main(void) {")));
  for (std::string& line : lines) line = trim(line);
  return {lines.begin() + 2, lines.end() - 2};
}

TEST(Retell, ResolvesChoicesAndLeavesOutWhatTheFaultDoesNotNeed) {
  const Retelling told = retold(R"(
    static void configure(jar *subject) {
      if (fuzz_flag()) jar_shake(subject, FUZZ_TEXT_OF("--gently", "--hard"));
      if (fuzz_flag()) jar_set(subject, FUZZ_ANY_OF(JAR_WIDE, JAR_STRICT));
    }
    static void fuzz_run(FuzzBytes input) {
      jar *the_jar = fuzz_zeroed(sizeof(jar));
      the_jar->items = 0;
      the_jar->rest = fuzz_text(input);
      configure(the_jar);
      for (size_t turn = 0, rounds = fuzz_rounds(input); turn < rounds; turn++) {
        jar_item item = jar_next(the_jar);
        if (item.size == 0) break;
      }
    })",
                                "\x0f\x01");
  EXPECT_THAT(
      statements_of(told.program),
      ElementsAre("jar *the_jar = calloc(1, sizeof(jar));", "void *text = memcpy(calloc(1, 5), bytes, 4);",
                  "the_jar->rest = text;", "jar_set(the_jar, JAR_WIDE | JAR_STRICT);",
                  "for (int i = 0; i < 3; i++) jar_next(the_jar);"));
  EXPECT_THAT(told.program, Not(HasSubstr("fuzz_")));
  EXPECT_THAT(told.words, ElementsAre("--hard"));
}

TEST(Retell, ResolvesANamedListAndNumbersThatHaveNoLiteral) {
  const Retelling told = retold(R"(
    static int any_mode(void) { return FUZZ_ONE_OF(JAR_LAX, JAR_STRICT); }
    static void fuzz_run(FuzzBytes input) {
      jar j = {JAR_LAX, 1, "xyz"};
      jar_set(&j, any_mode());
      j.items += fuzz_any_real() < -1e300;
      jar_next(&j);
    })",
                                "\x01\x08");
  EXPECT_THAT(told.program, HasSubstr("jar_set(&j, JAR_STRICT);"));
  EXPECT_THAT(told.program, HasSubstr("(-1.0/0.0) < -1e300"));
}

TEST(Retell, KeepsCallbacksAndStructuresByValue) {
  const Retelling told = retold(R"(
    static int on_unused(int size) { return 0; }
    static int on_scale(int size) { return size; }
    static void fuzz_run(FuzzBytes input) {
      jar j = {JAR_STRICT, 1, fuzz_copy(input)};
      jar_item item = jar_next(&j);
      if (input.size > 9 && jar_weigh(item, on_unused) > 0) return;
      if (!(jar_weigh(item, on_scale) < 0)) jar_next(&j);
    })",
                                "");
  EXPECT_THAT(statements_of(told.program),
              ElementsAre("void *copy = memcpy(malloc(4), bytes, 4);", "jar j = {JAR_STRICT, 1, copy};",
                          "jar_item item = jar_next(&j);", "jar_weigh(item, on_scale);", "jar_next(&j);"));
  EXPECT_THAT(told.program, HasSubstr("static int on_scale"));
  EXPECT_THAT(told.program, Not(HasSubstr("on_unused")));
}

TEST(Retell, GoesOnAfterAnExceptionAndWalksARange) {
  const Retelling told = retold(R"(
    static void fuzz_run(FuzzBytes input) {
      jar j = {JAR_STRICT, 1, "xyz"};
      try {
        fuzz_string(input).at(9);
      } catch (const std::out_of_range &) {
      }
      for (auto &&letter : fuzz_string(input)) {
        if (letter > 'b') jar_next(&j);
      }
    })",
                                "", true);
  EXPECT_THAT(told.program, HasSubstr("jar_next(&j);"));
  EXPECT_THAT(told.program, Not(HasSubstr(".at(")));
}

TEST(Retell, FollowsJumpsAndLoopsAsPeopleWriteThem) {
  const Retelling told = retold(R"(
    static void fuzz_run(FuzzBytes input) {
      jar j = {JAR_STRICT, 0, "xyz"};
      for (int i, most = 2; j.items < most;) jar_next(&j);
      if (j.items == 2) goto last;
      else jar_set(&j, JAR_WIDE);
    last:
      while (jar_next(&j).size != 0) continue;
    })",
                                "");
  EXPECT_THAT(told.program, HasSubstr("jar_next(&j).size;"));
  EXPECT_THAT(told.program, Not(HasSubstr("jar_set")));
}

TEST(Retell, GivesNoProgramForARunThatPasses) {
  EXPECT_EQ(retold("static void fuzz_run(FuzzBytes input) { jar j = {0}; jar_set(&j, 1); }", "").program, "");
}

}  // namespace
}  // namespace lorimer::retell
