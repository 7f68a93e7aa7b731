#include "target/prepare/uncompiled.h"

#include <gmock/gmock.h>

namespace lorimer::prepare {
namespace {

TEST(Uncompiled, ABuildTellsTheFilesThatItDoesWithout) {
  const std::string build = skipping({"odd.c", "f77-wrap.c"}) + "\nmake\n" + skipping({"late.c"}) + "\n";
  EXPECT_THAT(skipped_in(build), testing::ElementsAre("odd.c", "f77-wrap.c", "late.c"));
  EXPECT_THAT(skipped_in("make\n"), testing::IsEmpty());
}

}  // namespace
}  // namespace lorimer::prepare
