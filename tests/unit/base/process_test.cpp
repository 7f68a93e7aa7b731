#include "base/process.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/sandbox.h"

namespace lorimer {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Process, CapturesBothStreamsAndTheStatus) {
  const Outcome outcome = run({.arguments = {"sh", "-c", "cat; echo late >&2; exit 3"}, .input = "early"});
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out, "early");
  EXPECT_EQ(outcome.err, "late\n");
}

TEST(Process, InheritsNoKeyUnlessAsked) {
  setenv("SOME_KEY", "secret", 1);
  EXPECT_THAT(run({.arguments = {"env"}}).out, testing::Not(HasSubstr("secret")));
  EXPECT_THAT(run({.arguments = {"env"}, .inherit_environment = true}).out, HasSubstr("secret"));
}

TEST(Process, StopsAtTheDeadline) {
  EXPECT_TRUE(run({.arguments = {"sleep", "60"}, .deadline = 0.05}).timed_out);
}

TEST(Process, FailureShowsTheCommandAndItsOutput) {
  const Command command = {.arguments = {"sh", "-c", "echo $((6 * 7)); false"}};
  EXPECT_THAT([&] { run_checked(command); },
              ThrowsMessage<Error>(testing::AllOf(HasSubstr("sh -c 'echo"), HasSubstr("42"))));
}

TEST(Sandbox, OnlyTheScratchFolderIsWritable) {
  if (why_no_sandbox()) GTEST_SKIP() << *why_no_sandbox();
  const Scratch inside;
  const Scratch outside;
  run(sandboxed({.arguments = {"touch", inside / "a", outside / "b"}}, {inside.path()}));
  EXPECT_TRUE(fs::exists(inside / "a"));
  EXPECT_FALSE(fs::exists(outside / "b"));
}

}  // namespace
}  // namespace lorimer
