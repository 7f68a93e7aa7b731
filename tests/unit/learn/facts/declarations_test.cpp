#include "library.h"

namespace lorimer::facts {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Constants, AreEvaluatedByTheCompiler) {
  const Facts facts = facts_of(R"(
#define OPENER {
#define OPENS OPENER
#define FIRST (1 << 0)
#define BOTH (FIRST | SECOND)
#define SECOND (1 << 1)
#define NARROW ((unsigned char)-1)
#define LIST 1, 2
#define REAL 1.5
#define NOTHING ((void *)0)
#define CALL undeclared()
#define MAGIC ("a\0" "\n\"1")
enum { LOW = -2, NEXT };)");
  EXPECT_THAT(facts.constants, ElementsAre(Pair("BOTH", 3), Pair("FIRST", 1), Pair("LOW", -2),
                                           Pair("NARROW", 255), Pair("NEXT", -1), Pair("SECOND", 2)));
  EXPECT_THAT(facts.texts, ElementsAre(Pair("MAGIC", std::string("a\0\n\"1", 5))));
}

TEST(Constants, FormFamiliesInTheHeadersOrder) {
  const Facts facts = facts_of(R"(
#define X_MODE_Z 0 /* The comment
                      goes on. */
#define X_MODE_A 1
#define X_ERROR_B 1
#define X_ERROR_A 2

/* Heading */
#define X_ERROR_C 3
#define X_ERROR_D 4
enum side { RIGHT, LEFT };
#define X_ERROR_E 5

/* Each */
#define Y_ONE 1

/* has its own. */
#define Y_TWO 2)");
  EXPECT_THAT(facts.families, ElementsAre(Strings{"X_MODE_Z", "X_MODE_A"}, Strings{"X_ERROR_B", "X_ERROR_A"},
                                          Strings{"X_ERROR_C", "X_ERROR_D"}, Strings{"RIGHT", "LEFT"},
                                          Strings{"Y_ONE", "Y_TWO"}));
}

TEST(Constants, AreRecognisedInBodies) {
  const Facts facts =
      facts_of("#define A (1 << 0)\n#define B (1 << 1)\n#define C (1 << 2)\nint f(int flags);",
               "#include \"api.h\"\nint f(int flags) { return flags & (A | C) ? B : 0; }");
  EXPECT_THAT(function_named(facts, "f").parameters[0].masked_with, ElementsAre("A", "C"));
  EXPECT_THAT(function_named(facts, "f").returns.constants, testing::Contains("B"));
}

TEST(Types, HaveTheCompilersLayoutAndSign) {
  const Facts facts = facts_of(R"(
#include <setjmp.h>
#include <stdio.h>
#include <sys/uio.h>
#include <wchar.h>
#define LETTERS 2
typedef enum { DOWN = -1 } slope;
typedef enum { OFF } state;
typedef double matrix[3][3];
typedef struct {
  char language[LETTERS + 1];
  unsigned flag : 1;
  union { long number; struct iovec part; };
  FILE *file;
  jmp_buf jump;
  wchar_t letter;
} record;)",
                               "#include <sys/types.h>\nuid_t owner;");
  const Types& types = facts.types;
  const auto field = [&](const char* name) { return *types.field("struct (record)", name); };
  EXPECT_EQ(field("language").type.extent, "3");
  EXPECT_TRUE(field("flag").bit_field);
  EXPECT_EQ(field("part").offset, 8);
  EXPECT_EQ(field("file").offset, 24);
  EXPECT_EQ(types.field("struct iovec", "iov_len")->offset, 8);
  EXPECT_TRUE(types.shape_of(field("file").type).is(Shape::kFile, 1));
  EXPECT_EQ(types.shape_of(field("jump").type).name, "struct __jmp_buf_tag");
  EXPECT_EQ(types.size_of({"wchar_t"}), sizeof(wchar_t));
  EXPECT_EQ(types.size_of({"matrix"}), 9 * sizeof(double));
  EXPECT_EQ(types.size_of({"slope"}), sizeof(int));
  EXPECT_EQ(types.size_of({"_Bool"}), 1);
  EXPECT_TRUE(types.shape_of({"slope"}).is(Shape::kEnum));
  EXPECT_TRUE(types.shape_of({"slope"}).is_signed);
  EXPECT_FALSE(types.shape_of({"state"}).is_signed);
  EXPECT_TRUE(types.shape_of({"uid_t"}).is(Shape::kInteger));
  EXPECT_FALSE(types.shape_of({"uid_t"}).is_signed);
}

TEST(Types, AVoidPointerIsAnObjectUnlessBytesGoThroughIt) {
  const Facts facts = facts_of(R"(
typedef void *aaa;
typedef void *ccc;
typedef aaa void_data;
void get(void_data from, aaa to);
ccc room(unsigned size);)",
                               R"(
#include <stdlib.h>
#include <string.h>
#include "api.h"
struct box { char *bytes; };
void get(void_data from, aaa to) { memcpy(to, ((struct box *)from)->bytes, 4); }
ccc room(unsigned size) { return malloc(size); })");
  const Function get = function_named(facts, "get");
  EXPECT_TRUE(facts.types.shape_of(get.parameters[0].type).is(Shape::kOpaque, 1));
  EXPECT_EQ(facts.types.shape_of(get.parameters[0].type).name, "void_data");
  EXPECT_EQ(get.parameters[1].type.declare(), "void *");
  EXPECT_EQ(function_named(facts, "room").result.declare(), "void *");
}

TEST(Types, OfAnOlderFileStillKnowTheSystemsIntegers) {
  const Scratch folder;
  write_file(folder / "facts.json", R"({"format": 1, "types": {"typedefs": {"count": {"base": "size_t"}}}})");
  EXPECT_TRUE(load_facts(folder / "facts.json").types.shape_of({"count"}).is(Shape::kInteger));
}

TEST(Functions, KeepTheirAttributesAndExtents) {
  const Facts facts = facts_of(R"(
/* Speaks. */
static inline void some(char *a, const char b[1 + 2]) __attribute__((nonnull(2), deprecated));
static inline void some(char *a, const char b[3]) {}
__attribute__((nonnull)) static inline void all(char *a, int b) {}
static inline void own(char *_Nonnull a, char *_Nonnull *b, char *c __attribute__((nonnull)),
                       void (*d)(char *_Nonnull text)) {}
extern int defined, missing;)",
                               "int defined;");
  const auto nonnull = [&](const char* name) {
    Strings names;
    for (const Parameter& parameter : function_named(facts, name).parameters) {
      if (parameter.nonnull) names.push_back(parameter.name);
    }
    return names;
  };
  EXPECT_THAT(nonnull("some"), ElementsAre("b"));
  EXPECT_THAT(nonnull("all"), ElementsAre("a"));
  EXPECT_THAT(nonnull("own"), ElementsAre("a", "c"));
  EXPECT_TRUE(function_named(facts, "some").deprecated);
  EXPECT_FALSE(function_named(facts, "all").deprecated);
  EXPECT_EQ(function_named(facts, "some").doc, "Speaks.");
  EXPECT_EQ(function_named(facts, "some").parameters[1].type.extent, "3");
  EXPECT_THAT(facts.globals, ElementsAre(testing::Field(&Variable::name, "defined")));
}

}  // namespace
}  // namespace lorimer::facts
