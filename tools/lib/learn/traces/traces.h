// traces.json: the calls that the project's own tests, examples and tools made when they ran.
#pragma once

#include <map>

#include "base/files.h"
#include "base/record.h"

namespace lorimer::traces {

enum class Kind {
  /// A real number, a structure passed by value, or the result of a void function.
  kOther,
  kNumber,
  kNull,
  /// A pointer to code.
  kFunction,
  kStack,
  kGlobal,
  /// A block that the client allocated, or one that was allocated during a call of the library.
  kClientHeap,
  kLibraryHeap,
};
LORIMER_NAMES(Kind, "other", "number", "null", "function", "stack", "global", "client-heap", "library-heap")

/// An argument, a result, or what one of them points to.
struct Value {
  /// Of a part: the field's name, or "*" for the number or the pointer that a pointer leads to.
  std::string name;
  Kind kind = Kind::kOther;
  long number = 0;
  /// Of a pointer, from 1. Within one trace it is the same for the same address, until that is freed.
  int identity = 0;
  /// Bytes from the pointer to the end of its block or variable. 0 if unknown.
  long extent = 0;
  /// What a pointer to characters leads to, if that is printable, terminated and at most 80 long.
  std::string text;
  /// The file in recorded/ with the bytes that a buffer or a path held when the call began.
  std::string document;
  /// `document` is the content of a file that this names or has open, not the bytes that it points to.
  bool file = false;
  /// The public variable that it points to, or whose value it is.
  std::string global;
  /// The call freed the block.
  bool released = false;
  /// The parts that were not zero when the call began, and those that it changed. Only of a pointer to a
  /// number, to a pointer, or to a public structure, and of a public structure passed by value.
  std::vector<Value> before;
  std::vector<Value> after;
  LORIMER_SPARSE_FIELDS(name, kind, number, identity, extent, text, document, file, global, released, before,
                        after)

  bool is_pointer() const { return kind >= Kind::kStack; }
};

/// One outermost call: not one that the library makes of itself, nor one from inside a callback.
struct Call {
  /// A facts::Function of the form kSymbol or kMethod.
  std::string function;
  std::vector<Value> arguments;
  Value result;
  /// The same for calls from one place in the client, so that a loop shows as a site that recurs.
  int site = 0;
  /// It was left by longjmp, so it has no result.
  bool jumped = false;
  LORIMER_SPARSE_FIELDS(function, arguments, result, site, jumped)
};

/// One thread of one run of a client, or a stretch of a long one. Of a loop it keeps the first three turns,
/// the last, and those that bring a new call or constant.
struct Trace {
  std::string client;
  std::vector<Call> calls;
  /// What followed the client's name on its command line.
  std::string command;
  /// The client ended with an error, or crashed.
  bool failed = false;
  /// The client was stopped, so what it had made is not seen to be released.
  bool cut = false;
  LORIMER_FIELDS(client, calls, command, failed, cut)
};

/// What became of a client.
struct Client {
  /// Relative to source/.
  std::string source;
  /// Why it gave no trace, in a line; empty if it gave one.
  std::string problem;
  int calls = 0;
  LORIMER_FIELDS(source, problem, calls)
};

/// A file in recorded/.
struct Document {
  std::string file;
  /// The function that was given it or wrote it. Empty for a file that a client left behind.
  std::string function;
  bool written = false;
  LORIMER_FIELDS(file, function, written)
};

struct Traces {
  std::vector<Client> clients;
  std::vector<Trace> traces;
  std::vector<Document> documents;
  /// The calls that clients made from inside their callbacks. The handles in them were lent by the library.
  std::vector<Trace> callbacks;
  LORIMER_FIELDS(clients, traces, documents, callbacks)
};

/// None if the file is missing.
Traces load_traces(const Path& file);
void save_traces(const Path& file, const Traces& traces);

}  // namespace lorimer::traces
