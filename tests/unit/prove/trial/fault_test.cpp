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

}  // namespace
}  // namespace lorimer::trial
