#include "prove/coverage/coverage.h"

#include <gmock/gmock.h>

#include "base/process.h"
#include "prove/coverage/profile.h"

namespace lorimer::coverage {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

// Twelve branch outcomes: two in is_digit, six in classify (each use of the macro counts), four in risky.
constexpr std::string_view kLibrary = R"(#include <stdlib.h>
#define RETURN_IF(condition, value) if (condition) return value

static int is_digit(int c) {
  // A comment is no line of code.
  if ((unsigned)(c - '0') < 10) return 1;
  return 0;
}

int classify(int c) {
  RETURN_IF(c == 'a', 1);
  RETURN_IF(c == 'b', 2);
  if (is_digit(c))
    return 3;
  return 0;
}

int risky(int c) {
  if (c == '!') abort();
  if (c == 'x') return 1;
  return 0;
}
)";

class MiniatureLibrary : public testing::Test {
 protected:
  /// A target that hands the input's first byte to `function`, built in a folder of its own.
  Replay build(const std::string& function, const Strings& flags = instrumentation_flags()) {
    const Path root = scratch_ / function;
    write_file(root / "library.c", kLibrary);
    write_file(root / "harness.c", fmt::format(R"(int {0}(int);
int LLVMFuzzerTestOneInput(const char *data, unsigned long size) {{
  if (size == 0)
    return 0;
  {0}(data[0]);
  return 0;
}})",
                                               function));
    Strings compile = split("clang -fuse-ld=lld -fsanitize=fuzzer library.c harness.c -o target");
    append(compile, flags);
    run_checked({.arguments = compile, .folder = root});
    return {.target = root / "target", .source_root = root};
  }

  std::vector<Path> inputs(std::string_view first_bytes) {
    std::vector<Path> files;
    for (const char byte : first_bytes) {
      files.push_back(scratch_ / fmt::format("input {}", byte));
      write_file(files.back(), std::string(1, byte));
    }
    return files;
  }

  Measured measure_on(Replay replay, std::string_view first_bytes) {
    replay.inputs = inputs(first_bytes);
    return measure(replay);
  }

  Scratch scratch_;
};

TEST_F(MiniatureLibrary, CountsTheProjectAndNotTheHarness) {
  const Measured measured = measure_on(build("classify"), "a7");
  EXPECT_EQ(measured.project.branches.total, 12);
  EXPECT_EQ(measured.project.branches.reached.size(), 5);
  EXPECT_THAT(measured.project.functions.reached, ElementsAre("classify", "library.c:is_digit"));
  EXPECT_EQ(measured.project.functions.total, 3);
  EXPECT_EQ(measured.project.lines.total, 16);
  EXPECT_THAT(measured.project.lines.reached, Contains("library.c:14"));
  EXPECT_THAT(measured.project.lines.reached, Not(Contains("library.c:15")));

  const std::vector<Extent> missed = unreached(measured.inventory, measured.project.functions.reached);
  ASSERT_EQ(missed.size(), 1);
  EXPECT_EQ(missed[0].fields(), std::make_tuple("risky", "library.c", 18, 5, 4));
}

TEST_F(MiniatureLibrary, UnitesTargetsBuiltInDifferentFolders) {
  Measured first = measure_on(build("classify"), "a7");
  const Measured second = measure_on(build("risky"), "x");
  first.project.add(second.project);
  EXPECT_EQ(first.project.branches.reached.size(), 5 + 2);
  add(first.inventory, second.inventory);
  count_totals(first.project, first.inventory);
  EXPECT_EQ(first.project.branches.total, 12);
}

TEST_F(MiniatureLibrary, KeepsTheCountsAroundACrash) {
  const Strings plain_flags = {"-fprofile-instr-generate", "-fcoverage-mapping"};
  for (const auto& [flags, expected] : {std::pair(instrumentation_flags(), 4), std::pair(plain_flags, 3)}) {
    const Replay risky = build("risky", flags);
    Profile profile;
    EXPECT_EQ(profile.replay(risky.target, inputs("x!y")), inputs("!"));
    EXPECT_EQ(profile.read({risky.target}, {risky.source_root}).project.branches.reached.size(), expected);
  }
}

TEST_F(MiniatureLibrary, ReachesNothingWithoutInputs) {
  const Measured measured = measure_on(build("risky"), "");
  EXPECT_THAT(measured.project.branches.reached, testing::IsEmpty());
  EXPECT_EQ(measured.project.branches.total, 12);
}

TEST_F(MiniatureLibrary, RefusesAProgramThatIsNoFuzzTarget) {
  EXPECT_THAT([&] { measure_on({.target = "/bin/true"}, "a"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("/bin/true: ran no input")));
}

}  // namespace
}  // namespace lorimer::coverage
