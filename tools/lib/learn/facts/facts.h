// facts.json: what the source says, with no judgement yet about roles or harnesses.
#pragma once

#include <cstdint>
#include <set>

#include "base/files.h"
#include "learn/facts/native.h"
#include "learn/facts/types.h"

namespace lorimer::facts {

/// Something that a function or its callees do with a value.
enum class Use : uint8_t {
  kRead,
  kWritten,
  kIndexed,
  kFreed,
  kStored,
  kCopied,
  kCalled,
  kScannedForZero,
  kOpened,
  kCreated,
  kFormat,
  kStreamRead,
  kStreamWritten,
  kClosed,
  kTested,
  kCompared,
  kOffset,
  kAllocationSize,
  kDivisor,
};
LORIMER_NAMES(Use, "read", "written", "indexed", "freed", "stored", "copied", "called", "scanned-for-zero",
              "opened", "created", "format", "stream-read", "stream-written", "closed", "tested", "compared",
              "offset", "allocation-size", "divisor")

/// Where a result, or a value left in an out-parameter, may come from.
struct Origins {
  bool allocated = false;
  /// Part of an argument, or static.
  bool borrowed = false;
  bool computed = false;
  /// Indices of the parameters that come back as they are.
  std::set<int> parameters;
  /// Numbers and the names of public constants.
  Strings constants;
  LORIMER_SPARSE_FIELDS(allocated, borrowed, computed, parameters, constants)
};

struct Parameter {
  std::string name;
  Type type;
  std::set<Use> uses;
  /// Of the value that it points to.
  std::set<Use> pointee_uses;
  /// Of anything reached through its fields.
  std::set<Use> member_uses;
  /// The number of places that branch on the bytes that it points to.
  int examined = 0;
  /// Public constants and string literals that it is compared with.
  Strings equal_to;
  Strings masked_with;
  /// Numbers that it is compared with.
  std::set<long> bounds;
  Origins output;
  /// An attribute forbids NULL.
  bool nonnull = false;
  LORIMER_SPARSE_FIELDS(name, type, uses, pointee_uses, member_uses, examined, equal_to, masked_with, bounds,
                        output, nonnull)

  bool is(Use use) const { return uses.contains(use); }
};

/// How a client reaches a function.
enum class Form {
  kSymbol,
  /// Defined in a public header.
  kInline,
  /// A function-like macro that hands its parameters on to one function or, with no `target`, tells a size.
  kMacro,
  /// A pointer in the structure that its first parameter points to: `self->member(self, ...)`.
  kMethod,
  /// Anything of a C++ API: see Function::native.
  kNative,
};
LORIMER_NAMES(Form, "symbol", "inline", "macro", "method", "native")

/// Whatever a client of the public headers can call. Each has a node of its name in Facts::code.
struct Function {
  std::string name;
  std::string header;
  int line = 0;
  /// The file of its definition.
  std::string file;
  Type result;
  std::vector<Parameter> parameters;
  bool variadic = false;
  bool deprecated = false;
  std::string doc;
  Origins returns;
  /// The result is also kept inside another object.
  bool result_stored = false;
  /// The constant that it returns after running to its end, past every early return.
  std::string final_return;
  /// What it asserts on entry, with $0, $1... for the parameters.
  Strings assertions;
  Form form = Form::kSymbol;
  /// What runs when a macro or a method is called: a key of Facts::code.
  std::string target;
  /// For each parameter of a macro, its position among the target's.
  std::vector<int> forwarded;
  /// A method's field. Its `name` is the structure's name, an underscore, and this.
  std::string member;
  std::optional<Native> native;
  LORIMER_SPARSE_FIELDS(name, header, line, file, result, parameters, variadic, deprecated, doc, returns,
                        result_stored, final_return, assertions, form, target, forwarded, member, native)

  std::string signature() const;
  /// Whether a call of it runs none of the library's code.
  bool only_measures() const { return form == Form::kMacro && target.empty(); }
};

/// A node of the call graph: any function, or a global table. A static's key is "file:name".
struct Code {
  int branches = 0;
  /// Also names functions of the C library, which have no node.
  std::set<std::string> calls;
  /// Tables and functions that it mentions without calling.
  std::set<std::string> refers;
  /// Functions that it may call through pointers.
  std::set<std::string> may_call;
  /// The fields of public structures that it reads bytes through, as "struct name.field".
  std::set<std::string> reads;
  /// Short strings that it holds or compares with, as C literals without the quotes.
  std::set<std::string> tokens;
  LORIMER_SPARSE_FIELDS(branches, calls, refers, may_call, reads, tokens)
};

struct Macro {
  std::string name;
  bool function_like = false;
  Strings parameters;
  std::string body;
  LORIMER_SPARSE_FIELDS(name, function_like, parameters, body)
};

/// A call in the project's tests, tools or examples, as written there.
struct ClientCall {
  std::string function;
  Strings arguments;
  /// The variable that takes the result.
  std::string target;
  bool in_loop = false;
  /// How the result is tested, at once or through `target`: "== NAME", "< 0", "!" or "true". Empty if not.
  std::string test;
  /// By an argument's text, the function or macro whose result the client allocated it with.
  std::map<std::string, std::string> sized_by;
  LORIMER_SPARSE_FIELDS(function, arguments, target, in_loop, test, sized_by)
};

/// A function of a test, tool or example.
struct Client {
  std::string place;
  std::vector<ClientCall> calls;
  /// The last value given to each field, by the field's name.
  std::map<std::string, std::string> assigned;
  LORIMER_SPARSE_FIELDS(place, calls, assigned)
};

struct Facts {
  std::vector<Function> functions;
  /// As a client of the public headers sees them.
  Types types;
  std::vector<Macro> macros;
  /// Public macros and enumerators that stand for integers; the value where it is plain to see.
  std::map<std::string, std::optional<long>> constants;
  /// Constants that belong together, in the header's order: an enum, or a run of adjacent macros.
  std::vector<Strings> families;
  /// Public macros that stand for a string, with its bytes.
  std::map<std::string, std::string> texts;
  /// The public variables that the build defines.
  std::vector<Variable> globals;
  /// By "struct name.field", what the library does with a field of a public structure.
  std::map<std::string, Parameter> field_uses;
  std::map<std::string, Code> code;
  std::vector<Client> clients;
  int definitions = 0;
  int definitions_with_parse_errors = 0;
  /// Set if the API is C++.
  std::optional<Cxx> cxx;
  LORIMER_FIELDS(functions, types, macros, constants, families, texts, globals, field_uses, code, clients,
                 definitions, definitions_with_parse_errors, cxx)

  const Function* find(std::string_view name) const;
  /// Of a number or a constant's name.
  std::optional<long> value_of(const std::string& text) const;
};

Facts load_facts(const Path& file);
void save_facts(const Path& file, const Facts& facts);

/// The value of an integer literal, which may be signed, cast or in parentheses.
std::optional<long> literal_value(std::string_view text);

/// The identifiers in a piece of C, outside its literals and comments. A name with its scopes counts as one.
Strings identifiers_in(std::string_view text);

/// The text with whole identifiers replaced.
std::string rename_identifiers(std::string_view text, const std::map<std::string, std::string>& names);

}  // namespace lorimer::facts
