#include "ship/handover/test_hook.h"

#include <gmock/gmock.h>

namespace lorimer::handover {
namespace {

std::string hooked(const std::string& makefile) {
  const Scratch folder;
  write_file(folder / "Makefile", makefile);
  const auto hook = test_hook(folder.path(), "make", "fuzz");
  return hook ? hook->text : "none";
}

TEST(TestHook, JoinsAGoalThatRunsTestsAndOnlyOnce) {
  const std::string text = hooked("test: suite\n\t./suite");
  EXPECT_THAT(text, testing::HasSubstr("./suite\n\n# The inputs"));
  EXPECT_THAT(text, testing::HasSubstr("\ntest: fuzz-replay\n"));
  EXPECT_EQ(hooked(text), text);
  EXPECT_THAT(hooked(".PHONY: all check\ncheck: one two\n"), testing::HasSubstr("\ncheck: fuzz-replay\n"));
}

TEST(TestHook, LeavesAGoalThatWouldLinkOrRunItsName) {
  for (const char* text : {"all:\n", "test: test.o\n", "test: a.c\n\tcc a.c -o $@\n", "check::\n\ttrue\n",
                           ".PHONY: check\ncheck: a b\n\tfor t in $^; do ./$$t; done\n"})
    EXPECT_EQ(hooked(text), "none") << text;
}

}  // namespace
}  // namespace lorimer::handover
