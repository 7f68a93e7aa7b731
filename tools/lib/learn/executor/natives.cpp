#include "learn/executor/natives.h"

#include "learn/program/native.h"
#include "learn/program/scaffolding.h"

namespace lorimer::executor {
namespace {

using facts::Pass;
using facts::Way;
using facts::Yield;

constexpr std::string_view kSupport = R"(
typedef uint64_t LorimerWord;
#define LORIMER_THUNK(name) extern "C" LorimerWord name(const LorimerWord *lorimer_in, void *)
extern "C" void lorimer_watch_bytes(const void *, size_t);
extern "C" void lorimer_terminate();
static const auto lorimer_earlier_handler = std::set_terminate(lorimer_terminate);
extern "C" const void *lorimer_filled(size_t *size) {
  *size = fuzz_filled->size();
  return fuzz_filled->data();
}
extern "C" void lorimer_end_input() { fuzz_kept.clear(); }

static FuzzBytes lorimer_bytes(LorimerWord data, LorimerWord size) {
  return (int64_t)size < 0 ? fuzz_bytes((const char *)data) : FuzzBytes{(const uint8_t *)data, size};
}
static double lorimer_real(LorimerWord word) { double real; memcpy(&real, &word, 8); return real; }
static LorimerWord lorimer_word(double real) { LorimerWord word; memcpy(&word, &real, 8); return word; }
template <class Text> void lorimer_take(const Text &text) {
  fuzz_look_at(text);
  lorimer_watch_bytes(text.data(), text.size());
}
static void lorimer_take(const std::ostringstream &stream) { lorimer_take(stream.str()); }
template <class T> struct lorimer_output {
  T &filled;
  ~lorimer_output() { lorimer_take(filled); }
};
template <class T> T *lorimer_hold(T &lent) { return std::addressof(lent); }
template <class T> T *lorimer_hold(T &&made) {
  auto kept = std::make_shared<typename std::remove_const<T>::type>(std::move(made));
  fuzz_kept.push_front(kept);
  return kept.get();
}
// An item may lie in its iterator.
template <class Container> LorimerWord lorimer_item(Container &container, size_t index) {
  auto &at = *lorimer_hold(container.begin());
  for (; index > 0 && at != container.end(); --index) ++at;
  return at != container.end() ? (LorimerWord)lorimer_hold(*at) : 0;
}
)";

/// Adds to `prelude` what must be declared first.
Strings arguments_for(const facts::Function& function, const facts::Facts& facts, std::string& prelude) {
  Strings texts;
  size_t index = 0;
  for (const facts::Argument& argument : function.native.value().arguments) {
    const std::string word = fmt::format("lorimer_in[{}]", index);
    const std::string& type = argument.type;
    if (argument.pass == Pass::kValue) {
      const bool is_real = facts.types.shape_of(function.parameters[index].type).is(facts::Shape::kReal);
      texts.push_back(fmt::format("(({}){}({}))", type, is_real ? "lorimer_real" : "", word));
    } else if (argument.pass == Pass::kReferent) {
      texts.push_back(fmt::format("(*({} *){})", type, word));
    } else if (argument.pass == Pass::kOwner) {
      texts.push_back(fmt::format("{0}(({0}::element_type *){1})", type, word));
    } else if (argument.pass == Pass::kSink || program::is_filled_string(argument)) {
      const std::string name = fmt::format("lorimer_output_{}", texts.size());
      prelude += fmt::format("lorimer_output<{}> {}{{{}}}; ",
                             argument.pass == Pass::kSink ? "std::ostringstream" : type, name,
                             program::made_argument({argument.pass, type}));
      texts.push_back(fmt::format("{}{}.filled", argument.addressed ? "&" : "", name));
    } else {
      texts.push_back(program::made_argument(
          argument, fmt::format("lorimer_bytes({}, lorimer_in[{}])", word, index + 1)));
    }
    index += argument.width();
  }
  return texts;
}

std::string statements_for(const facts::Function& function, const facts::Facts& facts) {
  const facts::Native& native = function.native.value();
  std::string prelude;
  const Strings arguments = arguments_for(function, facts, prelude);
  if (native.way == Way::kDestructor)
    return fmt::format("delete std::addressof({}); return 0;", arguments[0]);
  if (native.way == Way::kItem) return fmt::format("return lorimer_item({});", join(arguments, ", "));
  const std::string call = program::invocation(native, arguments);
  const std::string made = program::in_cxx(function.result, facts).base;
  const bool is_real = facts.types.shape_of(function.result).is(facts::Shape::kReal);
  static const std::map<Yield, std::string_view> forms = {
      {Yield::kValue, "return (LorimerWord)({0});"},
      {Yield::kNothing, "{0}; return 1;"},
      {Yield::kText, "lorimer_take({0}); return 1;"},
      {Yield::kTruth, "return static_cast<bool>({0});"},
      {Yield::kReference, "const {1} &lent = {0}; return (LorimerWord)std::addressof(lent);"},
      {Yield::kObject, "return (LorimerWord) new {1}({0});"},
      {Yield::kTested,
       "std::unique_ptr<{1}> made(new {1}({0})); return *made ? (LorimerWord)made.release() : 0;"},
      {Yield::kOptional, "auto held = {0}; return held ? (LorimerWord) new {1}(std::move(*held)) : 0;"},
      {Yield::kUnique, "return (LorimerWord)({0}).release();"},
      {Yield::kShared, "return (LorimerWord)lorimer_hold({0})->get();"}};
  const std::string_view form = native.way == Way::kConstructor ? "return (LorimerWord) new {0};"
                                : is_real                       ? "return lorimer_word({0});"
                                                                : forms.at(native.yield);
  return prelude + fmt::format(fmt::runtime(form), call, made);
}

}  // namespace

Thunk native_thunk(const facts::Function& function, const facts::Facts& facts) {
  const facts::Cxx& cxx = facts.cxx.value();
  Thunk thunk = {.name = function.name, .body = statements_for(function, facts), .is_native = true};
  const bool is_number = facts.types.shape_of(function.result).is_number() && function.result.base != "bool";
  // An ordinary exception counts as the result that is likeliest to mean a failure.
  if (!cxx.exceptions.empty())
    thunk.body =
        fmt::format("try {{ {} }} {} return {};", thunk.body, program::handlers(cxx), is_number ? -1 : 0);
  if (const auto made = cxx.classes.find(function.result.base);
      made != cxx.classes.end() && function.native.value().way == Way::kConstructor)
    thunk.preface = join(made->second.definition, " ");
  return thunk;
}

std::string natives_source(const project::Project& project, const std::vector<Thunk>& thunks) {
  const program::Part helpers =
      program::parts_as_one(split("fuzz_bytes fuzz_string fuzz_vector fuzz_view fuzz_stream fuzz_output "
                                  "fuzz_look_at fuzz_buffers fuzz_new_string"),
                            true);
  std::string text =
      program::inclusions(helpers.includes, project.headers, true) + helpers.code + std::string(kSupport);
  for (size_t index = 0; index < thunks.size(); ++index) {
    const Thunk& thunk = thunks[index];
    if (thunk.is_native && !thunk.dropped)
      text += fmt::format("#line {} \"{}\"\n{} LORIMER_THUNK({}{}) {{ {} }}\n", index + 1, kThunkFile,
                          thunk.preface, kThunkPrefix, index, thunk.body);
  }
  return text;
}

}  // namespace lorimer::executor
