// labels.json: each public function's roles, what each of its parameters is for, and the evidence.
#pragma once

#include <map>

#include "base/files.h"
#include "base/record.h"
#include "base/text.h"

namespace lorimer::flow {

/// Takes outside input; processes an object; creates or releases one.
enum class Role { kIsf, kPrf, kHpf };
LORIMER_NAMES(Role, "ISF", "PRF", "HPF")

/// What a parameter is for.
enum class Part {
  kUnknown,
  // Ways in.
  kBytes,
  kText,
  kPath,
  kFile,
  kDescriptor,
  kReader,
  kCommandLine,
  // Lesser data: the path of the project's run-time data, a dictionary or key, a short string, a printf
  // format, an array of numbers.
  kData,
  kSideBytes,
  kName,
  kFormat,
  kArray,
  // Where output goes.
  kOutput,
  kMessageBuffer,
  kSink,
  kNumberOut,
  kBytesOut,
  // About the parameter `partner`: its length or capacity, the same passed by address, or its end.
  kLength,
  kLengthInOut,
  kEnd,
  // Objects: given, handed back through a pointer, or set up in the caller's memory.
  kObject,
  kObjectOut,
  kObjectInit,
  // Settings.
  kOptions,
  kSetting,
  kLastChunk,
  kCallback,
  kNull,
  kFromMacro,
  // Of a picture in a buffer: its width or height, and the distance between its rows.
  kSide,
  kStride,
  // Says what a getter's further arguments are for.
  kSelector,
  // The number of items in the function's arrays, and an array of rows that it writes.
  kItemCount,
  kRows,
};
LORIMER_NAMES(Part, "unknown", "bytes", "text", "path", "file", "descriptor", "reader", "command-line",
              "data", "side-bytes", "name", "format", "array", "output", "message-buffer", "sink",
              "number-out", "bytes-out", "length", "length-in-out", "end", "object", "object-out",
              "object-init", "options", "setting", "last-chunk", "callback", "null", "from-macro", "side",
              "stride", "selector", "item-count", "rows")

constexpr bool is_way_in(Part part) {
  return part >= Part::kBytes && part <= Part::kCommandLine;
}

/// Who must release a value after the call.
enum class Ownership {
  /// Nothing changes hands.
  kBorrowed,
  /// The caller gets it.
  kOwned,
  /// The function takes it, whatever the outcome.
  kConsumed,
  kConsumedOnSuccess,
};
LORIMER_NAMES(Ownership, "borrowed", "owned", "consumed", "consumed-on-success")

/// A parameter, or the result: that is kObjectOut, kBytesOut or else kUnknown.
struct Slot {
  std::string name;
  Part part = Part::kUnknown;
  /// The name of the buffer that a length, or a structure that holds one, is about.
  std::string partner;
  /// The type of an object: a node of the flow graph.
  std::string object;
  Ownership ownership = Ownership::kBorrowed;
  /// The function that releases such a value.
  std::string releaser;
  /// Only names speak for or against its being input, so a model may be asked.
  bool open = false;
  /// For a buffer that has no length: its size in bytes, as C with $0, $1... for the arguments.
  std::string room;
  LORIMER_SPARSE_FIELDS(name, part, partner, object, ownership, releaser, open, room)

  bool makes_object() const { return part == Part::kObjectOut || part == Part::kObjectInit; }
};

/// The fields through which a structure carries a stream's input and output.
struct StreamFields {
  std::string input;
  std::string input_length;
  std::string output;
  std::string output_length;
  LORIMER_FIELDS(input, input_length, output, output_length)
};

enum class Answer { kNone, kInput, kOther };
LORIMER_NAMES(Answer, "none", "input", "other")

/// Whether a parameter takes input, as a model answered each wording of the question.
struct Vote {
  std::string parameter;
  std::map<std::string, Answer> answers;
  LORIMER_FIELDS(parameter, answers)

  Answer majority() const;
};

struct Label {
  std::string name;
  std::vector<Role> roles;
  Strings evidence;
  /// Why no harness may call it; empty if one may.
  std::string rejected;
  /// What first stood in the way of calling it, what was tried against that, and a hint that would settle it.
  std::string obstacle;
  Strings tried;
  std::string hint;
  /// The macro through which clients call it, if any.
  std::string macro;
  /// Where one C type serves several kinds of object: the words that this kind's functions start with.
  std::string kind;
  bool releases = false;
  std::vector<Slot> parameters;
  Slot result;
  /// Set when the input arrives through the fields of its first object.
  std::optional<StreamFields> stream;
  /// Branches in the code that it can reach.
  int reach = 0;
  std::vector<Vote> votes;
  LORIMER_FIELDS(name, roles, evidence, rejected, obstacle, tried, hint, macro, kind, releases, parameters,
                 result, stream, reach, votes)

  bool is(Role role) const { return contains(roles, role); }
  const Slot* first(Part part) const;
  const Slot* way_in() const;
  /// Where it tells the length of the bytes that it hands back through the parameter before.
  const Slot* handed_length() const;
  size_t position(const Slot* slot) const { return slot - parameters.data(); }
  /// The objects that it is given.
  std::vector<const Slot*> inputs() const;
  /// The objects that it hands back.
  std::vector<const Slot*> products() const;
  /// The object that it works on: the first that stays the caller's, else the first.
  const Slot* subject() const;
  /// Whether it silences, seeds, switches or resets the library as a whole.
  bool sets_up_library() const;
  /// Its name without the words of its kind, which say nothing about this function.
  std::string action() const;
};

struct Labels {
  std::vector<Label> functions;
  LORIMER_FIELDS(functions)

  const Label* find(std::string_view name) const;
};

Labels load_labels(const Path& file);
void save_labels(const Path& file, const Labels& labels);

}  // namespace lorimer::flow
