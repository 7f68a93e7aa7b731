#include "learn/executor/thunks.h"

#include "learn/executor/natives.h"
#include "learn/program/helpers.h"
#include "learn/program/scaffolding.h"
#include "learn/program/validate.h"

namespace lorimer::executor {
namespace {

using facts::Type;
using program::Part;
using program::Storage;
using program::Typing;

constexpr std::string_view kPreamble = R"(
typedef uint64_t LorimerWord;
typedef union { LorimerWord lorimer_word; double lorimer_real; } LorimerBits;
extern uint8_t lorimer_used_parts[];
#define LORIMER_THUNK(name) \
  __attribute__((no_sanitize("coverage"))) LorimerWord name(const LorimerWord *lorimer_in, void *lorimer_out)
)";

/// What follows the part of a helper whose doings are recorded.
const std::map<std::string, std::string>& watchers() {
  static const std::map<std::string, std::string> all = {
      {"fuzz_room",
       "void *lorimer_watch_room(void *, size_t);\n"
       "static void *watched_fuzz_room(size_t size) { return lorimer_watch_room(fuzz_room(size), size); }\n"},
      {"fuzz_new_file",
       "int lorimer_watch_file(int);\n"
       "static int watched_fuzz_new_file(void) { return lorimer_watch_file(fuzz_new_file()); }\n"},
      {"fuzz_note",
       "void lorimer_watch_number(int64_t);\n"
       "static void watched_fuzz_note(int64_t value) { lorimer_watch_number(value); }\n"},
      {"fuzz_hear_string",
       "const void *lorimer_filled(size_t *size) __attribute__((weak));\n"
       "static void watched_fuzz_hear_string(void) {\n"
       "  size_t size = 0;\n  const void *data = lorimer_filled(&size);\n  fuzz_hear(data, size, "
       "size);\n}\n"},
      {"fuzz_take",
       "void lorimer_watch_bytes(const void *, size_t);\n"
       "static void watched_fuzz_take(const void *data, size_t size) {\n"
       "  fuzz_take(data, size);\n  lorimer_watch_bytes(data, size);\n}\n"}};
  return all;
}

bool is_linked(const Part& part, const project::Project& project) {
  return project.application || !contains(part.names, program::linked_name("main"));
}

Strings replaced_by(const Part& part) {
  constexpr std::string_view kLabel = "__asm__(\"";
  Strings names;
  for (size_t at = part.code.find(kLabel); at != std::string::npos; at = part.code.find(kLabel, at)) {
    at += kLabel.size();
    names.push_back(part.code.substr(at, part.code.find('"', at) - at));
  }
  return names;
}

/// A macro needs its arguments in their types; a function converts them, even to types without a name.
std::string argument(const Typing& typing, const Type& type, size_t index, bool typed) {
  const std::string word = fmt::format("lorimer_in[{}]", index);
  const Storage storage = typing.storage(type);
  if (storage.kind == Storage::kStructure) return fmt::format("(*({} *){})", type.declare(), word);
  if (storage.kind == Storage::kReal) return fmt::format("((LorimerBits){{{}}}).lorimer_real", word);
  if (typed && storage.kind != Storage::kArray && !typing.expanded(type).function)
    return fmt::format("(({}){})", type.declare(), word);
  return storage.is_address() ? "(void *)" + word : word;
}

std::string call_body(const Typing& typing, const std::string& name) {
  const program::Signature& callee = *typing.signature(name);
  const facts::Form form = callee.function == nullptr ? facts::Form::kSymbol : callee.function->form;
  const bool has_address = form == facts::Form::kSymbol || form == facts::Form::kInline;
  Strings arguments;
  for (const Type& parameter : callee.parameters) {
    const bool typed = form == facts::Form::kMacro || (form == facts::Form::kMethod && arguments.empty());
    arguments.push_back(argument(typing, parameter, arguments.size(), typed));
  }
  for (size_t i = 0; callee.variadic && i < program::kMostFurtherArguments; ++i)
    arguments.push_back(argument(typing, {"long"}, arguments.size(), false));
  const std::string function = form == facts::Form::kMethod && !arguments.empty()
                                   ? arguments[0] + "->" + callee.function->member
                                   : program::linked_name(name);
  const std::string call = fmt::format("{}({})", function, join(arguments, ", "));
  const std::string start =
      has_address ? fmt::format("if (!lorimer_in) return (LorimerWord)&{}; ", function) : "";
  switch (typing.storage(callee.result).kind) {
    case Storage::kVoid:
      return fmt::format("{}{}; return 0;", start, call);
    case Storage::kReal:
      return fmt::format("{}return ((LorimerBits){{.lorimer_real = {}}}).lorimer_word;", start, call);
    case Storage::kStructure:
      return fmt::format(
          "{}__auto_type lorimer_result = {}; "
          "return (LorimerWord)__builtin_memcpy(lorimer_out, &lorimer_result, sizeof lorimer_result);",
          start, call);
    default:
      return fmt::format("{}return (LorimerWord)({});", start, call);
  }
}

std::string address_body(const std::string& variable) {
  return fmt::format("return (LorimerWord)&{};", variable);
}

/// The facts have no bit-field's width. Its arguments: the structure, whether to set it, and the value.
std::string bit_field_body(const facts::Types& types, const std::string& structure,
                           const std::string& field) {
  const std::string place =
      fmt::format("(({} *)lorimer_in[0])->{}",
                  has_text(structure, "(") ? types.display_name(structure) : structure, field);
  return fmt::format("if (lorimer_in[1]) {0} = lorimer_in[2]; return {0};", place);
}

std::string definitions(const std::vector<Thunk>& thunks, bool helpers) {
  std::string text;
  for (size_t index = 0; index < thunks.size(); ++index) {
    if (thunks[index].is_helper != helpers || thunks[index].dropped || thunks[index].is_native) continue;
    text += fmt::format("#line {} \"{}\"\nLORIMER_THUNK({}{}) {{ {} }}\n", index + 1, kThunkFile,
                        kThunkPrefix, index, thunks[index].body);
  }
  return text + "#line 1 \"lorimer-table\"\n";
}

}  // namespace

std::vector<Thunk> thunks_for(const project::Project& project, const Typing& typing) {
  std::vector<Thunk> thunks;
  for (const auto& [name, helper] : program::helpers()) {
    const auto lacks_it = [&, &wanted = name](const Part& part) {
      return contains(part.names, wanted) && !is_linked(part, project);
    };
    if (std::ranges::any_of(program::parts(), lacks_it)) continue;
    thunks.push_back({name, helper.type.function ? call_body(typing, name) : address_body(name), true});
  }
  const facts::Facts& facts = typing.facts();
  for (const facts::Function& function : facts.functions) {
    if (program::find_helper(function.name) != nullptr) continue;
    if (function.native) {
      thunks.push_back(native_thunk(function, facts));
      continue;
    }
    const std::string symbol =
        function.form == facts::Form::kMacro ? function.target : program::linked_name(function.name);
    thunks.push_back({function.name, call_body(typing, function.name), false, symbol});
  }
  for (const facts::Variable& global : facts.globals)
    thunks.push_back({global.name, address_body(global.name), false, global.name});
  for (const auto& [structure, fields] : facts.types.structures) {
    for (const facts::Variable& field : fields) {
      if (field.bit_field && !field.name.empty())
        thunks.push_back({structure + "." + field.name, bit_field_body(facts.types, structure, field.name)});
    }
  }
  return thunks;
}

std::string helpers_source(const project::Project& project, const std::vector<Thunk>& thunks) {
  Part all;
  for (size_t index = 0; index < program::parts().size(); ++index) {
    const Part& part = program::parts()[index];
    if (!is_linked(part, project)) continue;
    append(all.includes, part.includes);
    all.code += replace_all(replace_all(part.code, "__asm__(\"", "__asm__(\"lorimer_own_"), "alias(\"",
                            "alias(\"lorimer_own_");
    if (const auto watcher = watchers().find(part.names.at(0)); watcher != watchers().end())
      all.code += fmt::format("{1}#define {0} watched_{0}\n", watcher->first, watcher->second);
    const auto if_used = [&](const std::string& code) {
      return code.empty() ? "" : fmt::format("if (lorimer_used_parts[{}]) {{\n{}}}\n", index, code);
    };
    all.start += if_used(part.start);
    all.finish.insert(0, if_used(part.finish));
  }
  return fmt::format(R"({}{}{}
unsigned lorimer_choose(unsigned count) {{ return fuzz_choose(count); }}
int lorimer_flag(void) {{ return fuzz_flag(); }}
void lorimer_interpret(const void *input);
__attribute__((weak)) void lorimer_end_input(void) {{}}
void lorimer_run_input(const uint8_t *data, size_t size, size_t trailer) {{
FuzzBytes input = {{data, size - trailer}};
{}lorimer_interpret(&input);
lorimer_end_input();
{}}}
{})",
                     program::inclusions(all.includes, {}), kPreamble, all.code, all.start, all.finish,
                     definitions(thunks, true));
}

std::string project_source(const project::Project& project, const std::vector<Thunk>& thunks) {
  std::string text = "__attribute__((no_sanitize(\"coverage\"))) void lorimer_project_code(void) {}\n" +
                     program::inclusions({}, project.is_cxx() ? Strings() : project.headers) +
                     std::string(kPreamble);
  if (project.application) text += "int application_main(int, char **);\n";
  text += definitions(thunks, false);
  std::string table;
  for (size_t index = 0; index < thunks.size(); ++index) {
    if (thunks[index].is_helper || thunks[index].is_native)
      text += fmt::format("LORIMER_THUNK({}{});\n", kThunkPrefix, index);
    table += thunks[index].dropped ? "0,\n" : fmt::format("{}{},\n", kThunkPrefix, index);
  }
  text +=
      fmt::format("LorimerWord (*const lorimer_thunks[])(const LorimerWord *, void *) = {{\n{}}};\n", table);
  // A stand-in counts only for a program whose harness would hold it.
  for (size_t index = 0; index < program::parts().size(); ++index) {
    for (const std::string& name : replaced_by(program::parts()[index])) {
      text += fmt::format(R"(long lorimer_own_{0}(long, ...), __real_{0}(long, ...);
__attribute__((no_sanitize("coverage"))) long __wrap_{0}(long _1, long _2, long _3, long _4, long _5, long _6) {{
  return (lorimer_used_parts[{1}] ? lorimer_own_{0} : __real_{0})(_1, _2, _3, _4, _5, _6);
}}
)",
                          name, index);
    }
  }
  return text;
}

Strings replaced_functions() {
  Strings names;
  for (const Part& part : program::parts()) append(names, replaced_by(part));
  return names;
}

}  // namespace lorimer::executor
