#include "prove/trial/detours.h"

#include <gmock/gmock.h>

namespace lorimer::trial {
namespace {

using testing::HasSubstr;

const char* const kHarness = "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return 0; }\n";

TEST(Detours, NameFindingsOfOnePlaceOnce) {
  const Detour leak{.kind = "leak", .function = "grow", .call = "load"};
  const Detour crash{.kind = "SEGV", .function = "load", .call = "load", .longest = 2};
  const std::string source = with_detours(kHarness, {leak, crash});
  EXPECT_THAT(source, HasSubstr("// Finding: leak in grow, under load.\n"));
  EXPECT_THAT(source, HasSubstr("// Finding: SEGV in load.\n"));
  EXPECT_EQ(with_detours(kHarness, {leak, leak, crash, crash}), source);
  EXPECT_EQ(without_detours(source), kHarness);
}

}  // namespace
}  // namespace lorimer::trial
