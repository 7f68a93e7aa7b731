#include "learn/facts/old_style.h"

#include "library.h"

namespace lorimer::facts {
namespace {

TEST(OldStyle, GivesParametersTheirTypesAndKeepsTheLines) {
  EXPECT_EQ(
      with_modern_definitions("char *f(a, b, c, d)\nconst char *b, a[];\nint (*d)(int, int);\n{ '}'; }"),
      "char *f(const char a[], const char *b, int c, int (*d)(int, int))\n\n\n{ '}'; }");
  EXPECT_EQ(with_modern_definitions("int f(node, n) struct n *node; unsigned long n; {}"),
            "int f(struct n *node, unsigned long n){}");
}

TEST(OldStyle, StatesAnImplicitResult) {
  EXPECT_EQ(with_modern_definitions("int x; static f(a) register a; {} g() {}"),
            "int x; static int f(int a){} int g() {}");
}

TEST(OldStyle, LeavesModernCodeAsItIs) {
  const std::string modern = R"(
int f(void); struct s { int a; } v = { 1 }; const char *t = "f(a) int a; {";
void (name)(int a) { if (a) { g(a); } }
type (*pick(void))(int) { return 0; }
__typeof__(v) copy(void) { return v; }
static int *p = (int[]){1};)";
  EXPECT_EQ(with_modern_definitions(modern), modern);
}

TEST(OldStyle, ADeclarationWithoutParametersTakesThoseOfItsDefinition) {
  const Facts facts = facts_of("char *copy(); count();", R"(
char *copy(text, size) char *text; long size; { return text + size; }
count(text) char *text; { return *text; })");
  const Function copy = function_named(facts, "copy");
  ASSERT_EQ(copy.parameters.size(), 2);
  EXPECT_EQ(copy.parameters[1].type.base, "long");
  EXPECT_EQ(function_named(facts, "count").parameters.at(0).name, "text");
}

}  // namespace
}  // namespace lorimer::facts
