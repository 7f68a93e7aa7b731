#include "library.h"

namespace lorimer::facts {
namespace {

using testing::ElementsAre;

Strings names_of(const Facts& facts, Form form) {
  Strings names;
  for (const Function& function : facts.functions) {
    if (function.form == form) names.push_back(function.name);
  }
  return names;
}

TEST(Inline, IsReadThoughNoSourceIncludesIt) {
  const Facts facts = facts_of(R"(
#include <stdlib.h>
void left_out(void);
static void never_defined(void);
static inline void unlinkable(void) { left_out(); }
static inline void drop(char *text) { free(text); })");
  EXPECT_THAT(names_of(facts, Form::kInline), ElementsAre("drop"));
  EXPECT_THAT(names_of(facts, Form::kSymbol), ElementsAre());
  EXPECT_TRUE(function_named(facts, "drop").parameters[0].is(Use::kFreed));
}

TEST(Macros, ThatOnlyForwardAreFunctions) {
  const Facts facts = facts_of(R"(
#include <setjmp.h>
typedef char *text_t;
char *pick(int version, char *text, int count);
jmp_buf *point(char *text);
void say(int level, const char *format, ...);
#define swapped(n, s) pick(sizeof(int), (text_t)(s), ((n)))
#define nested(s) swapped(1, s)
#define statement(s) do { pick(0, s, 0); } while (0)
#define jump(s) (*point(s))
#define warn(...) say(1, __VA_ARGS__)
#define changed(s, n) pick(0, s, (n) + 1)
#define twice(s, n) pick(n, s, n)
#define two_calls(s) pick(0, s, *pick(0, 0, 0))
#define letter(s) (*pick(0, s, 0))
#define pasted(s) pick(0, s##+, 0)
#define point(s) point(s))",
                               R"(
#include "api.h"
#undef point
char *pick(int version, char *text, int count) { return text[count] ? text : 0; }
jmp_buf *point(char *text) { return 0; }
void say(int level, const char *format, ...) {})");
  EXPECT_THAT(names_of(facts, Form::kMacro), ElementsAre("swapped", "nested", "statement", "jump", "warn"));
  const Function swapped = function_named(facts, "swapped");
  EXPECT_EQ(swapped.signature(), "char *swapped(int count, char *text)");
  EXPECT_THAT(swapped.forwarded, ElementsAre(2, 1));
  EXPECT_TRUE(swapped.parameters[0].is(Use::kOffset));
  EXPECT_THAT(function_named(facts, "nested").returns.parameters, ElementsAre(0));
  EXPECT_THAT(facts.code.at("nested").calls, ElementsAre("pick"));
  EXPECT_EQ(function_named(facts, "statement").signature(), "void statement(char *text)");
  EXPECT_EQ(function_named(facts, "jump").signature(), "jmp_buf jump(char *text)");
  EXPECT_EQ(function_named(facts, "warn").signature(), "void warn(const char *format, ...)");
}

constexpr const char* kObjectHeader = R"(
struct system { void *(*open)(struct system *self, const char *name); };
struct reader { int (*open)(struct reader *self, const char *name); int level; };
struct writer { int (*open)(struct writer *self, const char *name); };
#define LOUD 2
#define old_name new_writer
struct reader *new_reader(struct system *system);
struct writer *new_writer(void);
struct system *system_of(struct reader *reader);)";

constexpr const char* kObjectSource = R"(
#include <stdio.h>
#include <stdlib.h>
#include "api.h"
struct inner { struct reader base; struct system *system; };
static void *open_file(struct system *self, const char *name) { return fopen(name, "r"); }
static struct system usual = {&open_file};
static int load(struct reader *self, const char *name) {
  struct system *system = ((struct inner *)self)->system;
  return self->level == LOUD && system->open(system, name);
}
static int save(struct writer *self, const char *name) { return 0; }
struct reader *new_reader(struct system *system) {
  struct inner *self = malloc(sizeof *self);
  self->base.open = &load;
  self->system = system ? system : &usual;
  return &self->base;
}
struct writer *new_writer(void) { static struct writer one = {save}; return &one; }
struct system *system_of(struct reader *reader) { return ((struct inner *)reader)->system; })";

TEST(Methods, AreTheFieldsThatTheLibraryFills) {
  const Facts facts = facts_of(kObjectHeader, kObjectSource);
  EXPECT_THAT(names_of(facts, Form::kMethod), ElementsAre("reader_open", "writer_open"));
  const Function open = function_named(facts, "reader_open");
  EXPECT_EQ(open.member, "open");
  EXPECT_TRUE(open.parameters[1].is(Use::kOpened));
  EXPECT_THAT(facts.code.at("reader_open").calls, ElementsAre("library.c:load"));
  EXPECT_THAT(facts.field_uses.at("struct reader.level").equal_to, ElementsAre("LOUD"));
}

TEST(Clients, ShowMethodsAndHowResultsAreTested) {
  const Facts facts = facts_of(kObjectHeader, kObjectSource, R"(
int main(int argc, char **argv) {
  struct system mine, *system = &mine;
  struct reader *const in = new_reader((struct system *)&mine);
  struct writer *out;
  if (!in) return 1;
  if ((out = old_name()) == NULL) return 1;
  system->open(system, "");
  while (0 > in->open(in, argv[1])) {}
  if (argc && out->open(out, "x")) return 1;
  system_of(in);
})");
  Strings calls;
  for (const ClientCall& call : facts.clients.at(0).calls)
    calls.push_back(
        fmt::format("{}={}({}) {}", call.target, call.function, join(call.arguments, ","), call.test));
  EXPECT_THAT(
      calls, ElementsAre("in=new_reader(&mine) !", "out=new_writer() == NULL", "=reader_open(in,argv[1]) < 0",
                         "=writer_open(out,\"x\") true", "=system_of(in) "));
}

TEST(Hooks, AreKnownByWhatTheyHoldBeforeTheirNames) {
  const Facts facts =
      facts_of("char *make(void); void end(char *a); void keep(char *a); void guess(char *a);", R"(
#include <stdlib.h>
static void ignore(void *block) {}
static struct hooks { void *(*aaa)(size_t); void (*bbb)(void *), (*free)(void *), (*user_free)(void *); }
    hooks = {malloc, &free, ignore};
char *make(void) { return hooks.aaa(1); }
void end(char *a) { hooks.bbb(a); }
void keep(char *a) { hooks.free(a); }
void guess(char *a) { hooks.user_free(a); })");
  EXPECT_TRUE(function_named(facts, "make").returns.allocated);
  EXPECT_TRUE(function_named(facts, "end").parameters[0].is(Use::kFreed));
  EXPECT_FALSE(function_named(facts, "keep").parameters[0].is(Use::kFreed));
  EXPECT_TRUE(function_named(facts, "guess").parameters[0].is(Use::kFreed));
}

}  // namespace
}  // namespace lorimer::facts
