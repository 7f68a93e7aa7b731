#include "target/prepare/suspects.h"

#include <gmock/gmock.h>

namespace lorimer::prepare {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Suspects, AFailedCheckBeforeTheErrorIsTheOnlyOne) {
  EXPECT_THAT(suspects_in("\nchecking for crunch in -lnut... no\nconfigure: error: get libshell first\n"),
              ElementsAre(Missing{"the library", "nut"}));
}

TEST(Suspects, AnErrorInFreeWordsNamesALibrary) {
  EXPECT_THAT(suspects_in("\nchecking for the Nut shell library... no\n"
                          "configure: error: cannot link with the library (libnut-shell)\n"),
              ElementsAre(Missing{"the package", "libnut-shell"}));
  EXPECT_THAT(suspects_in("\nchecking for nut... no\nconfigure: error: it is required\n"),
              ElementsAre(Missing{"the package", "nut"}, Missing{"the program", "nut"}));
}

TEST(Suspects, TheCheckBeforeASecondTryCounts) {
  EXPECT_THAT(suspects_in("\nchecking for nut... no\nchecking for library containing crack... no\n"
                          "configure: error: crack not found\n"),
              ElementsAre(Missing{"the package", "nut"}, Missing{"the program", "nut"}));
}

TEST(Suspects, TheLastLinesMayAskForAVersionOrAProgram) {
  EXPECT_THAT(suspects_in("\nchecking whether cracking works... no (requires nut-1 >= 0.3)\n"
                          "configure: error: cracking is mandatory\n"),
              ElementsAre(Missing{"the package", "nut-1"}));
  EXPECT_THAT(suspects_in("Neither cracker nor hammer have been found.\n\nIt failed.\n"),
              ElementsAre(Missing{"the program", "cracker"}));
  EXPECT_THAT(suspects_in("cannot find the way out\n"), IsEmpty());
}

TEST(Suspects, CMakesPackageMayBeAProgram) {
  EXPECT_THAT(suspects_in("-- Could NOT find Cracker (missing: CRACKER_EXECUTABLE)\n"),
              ElementsAre(Missing{"the program", "cracker"}));
}

TEST(Suspects, AComponentComesBeforeItsPackage) {
  EXPECT_THAT(
      suspects_in(
          "\nCMake Error at Find.cmake:1 (message):\n  Could NOT find Nut (missing: shell) (found 1)\n"),
      ElementsAre(Missing{"the library", "Nut_shell"}, Missing{"the package", "Nut"}));
}

TEST(Suspects, AProgramCountsOnceTheBuildHasBegun) {
  const std::string complaint = "sh: cracker: command not found\n";
  std::string noise;
  for (int line = 0; line < 20; ++line) noise += "compiling\n";
  EXPECT_THAT(suspects_in("+ make\n" + complaint + noise), ElementsAre(Missing{"the program", "cracker"}));
  EXPECT_THAT(suspects_in(complaint + "+ make\n" + noise), IsEmpty());
}

}  // namespace
}  // namespace lorimer::prepare
