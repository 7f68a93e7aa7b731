#include "prove/trial/fault.h"

#include <gtest/gtest.h>

namespace lorimer::trial {
namespace {

TEST(Fault, TheProbesOwnWordsAreTheHeadline) {
  const Fault fault = parse_report("==1==ERROR: Probe: side-effect wrote a file\n", "/probe");
  EXPECT_EQ(fault.kind, "side-effect");
  EXPECT_EQ(fault.headline, "wrote a file");
}

TEST(Fault, AReportThatIsCutShortStillHasAKind) {
  EXPECT_EQ(parse_report("==1==ERROR: Probe: \n", "/probe").headline, "killed");
  EXPECT_EQ(parse_report("==1==ERROR: Probe: timeout\n", "/probe").headline, "timeout");
  EXPECT_EQ(parse_report("==1==ERROR: AddressSanitizer: SEGV\nREAD of size", "/probe").access_size, 0U);
}

TEST(Fault, AGlobalVariableIsReadAsOldAndNewClangsWordIt) {
  for (const std::string place : {"to the right of global variable 'g' defined in 'harness.c:1:5'",
                                  "after global variable 'g' defined in 'harness.c'"}) {
    const Fault fault = parse_report(
        "==1==ERROR: AddressSanitizer: global-buffer-overflow\n"
        "0x70 is located 0 bytes " +
            place + " (0x60) of size 16\n",
        "/probe");
    const Block block = fault.block.value_or(Block());
    EXPECT_EQ(block.start, 0x60U) << place;
    EXPECT_EQ(block.size, 16U);
    EXPECT_TRUE(block.harness_global);
  }
}

}  // namespace
}  // namespace lorimer::trial
