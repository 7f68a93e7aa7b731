#include "measure/blind/renaming.h"

#include <gmock/gmock.h>

namespace lorimer::blind {
namespace {

const Renaming kRenaming = {.functions = {{"pack", "F"}, {"doc_read", "G"}},
                            .parameters = {{"L", "P"}, {"line", "Q"}, {"format", "R"}},
                            .local_parameters = {{"time", "T"}}};

TEST(RenamedC, ChangesWholeNamesOutsideLiterals) {
  EXPECT_EQ(renamed_c(R"(pack(L, L"pack\"", 1L, '"', unpack, line);)", kRenaming),
            R"(F(P, L"pack\"", 1L, '"', unpack, Q);)");
}

TEST(RenamedC, LeavesThePreprocessorsAndTheCompilersWords) {
  const std::string code =
      "#include <pack.h>\n# line 3\nint x __attribute__((format(printf, 1, 2))) = @line@;\n";
  EXPECT_EQ(renamed_c(code, kRenaming), code);
  EXPECT_EQ(renamed_c(R"(int b() __attribute__((alias("pack")));)", kRenaming),
            R"(int b() __attribute__((alias("F")));)");
}

TEST(RenamedC, DropsCommentsButKeepsLinesAndMacrosWhole) {
  EXPECT_EQ(renamed_c("a/* x\ny */b // z\n#define M /* x\n*/ \"/*\" line\n", kRenaming),
            "a \nb  \n#define M  \\\n \"/*\" Q\n");
}

TEST(RenamedC, ChangesASharedNameOnlyInsideAPublicFunction) {
  EXPECT_EQ(renamed_c("int pack(struct time* time) { return time->time; } int f() { return pack(time); }",
                      kRenaming),
            "int F(struct time* T) { return T->time; } int f() { return F(time); }");
}

TEST(RenamedText, ChangesSymbolsButNotFilesOrProse) {
  EXPECT_EQ(renamed_text("  pack;\npack: doc_read.o src/doc_read -u doc_read\n", kRenaming.functions),
            "  F;\npack: doc_read.o src/doc_read -u G\n");
}

}  // namespace
}  // namespace lorimer::blind
