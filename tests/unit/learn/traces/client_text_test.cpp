#include "learn/traces/client_text.h"

#include <gmock/gmock.h>

namespace lorimer::traces {
namespace {

using testing::ElementsAre;

TEST(ClientText, DefinitionsAreNeitherStaticNorPrototypes) {
  EXPECT_THAT(
      defined_names("int table[] = {1};\nint elsewhere(int x);\nstatic int\nhidden(void)\n{\n  call();\n}\n"
                    "extern int outer;\nchar *\nshown(void)\n{\n}\nextern void\nloud(void)\n{\n}\n"),
      testing::AllOf(testing::IsSupersetOf({"table", "shown", "loud"}),
                     testing::Each(testing::Not(testing::AnyOf("elsewhere", "hidden", "call", "outer")))));
}

TEST(ClientText, TheUsageLineGivesTheFirstOptions) {
  EXPECT_THAT(options_in("f(\"--quiet\", a -b);\nputs(\"Usage: x [--help] --all|-d in-file -1\");\n"),
              ElementsAre("--all", "-d", "--quiet"));
}

}  // namespace
}  // namespace lorimer::traces
