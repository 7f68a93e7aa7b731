// How C++ spells a call. The rest of the core sees a C++ API as C: an object is a pointer to an opaque
// structure, a method takes it first, and a string is a pointer with a length. This is the way back.
#pragma once

#include <map>

#include "base/record.h"
#include "base/text.h"

namespace lorimer::facts {

enum class Way {
  kFunction,
  kMethod,
  kConstructor,
  kDestructor,
  /// From an object to its base.
  kBase,
  kField,
  kAssignment,
  /// The item of a container at an index, or NULL past its end.
  kItem,
};
LORIMER_NAMES(Way, "function", "method", "constructor", "destructor", "base", "field", "assignment", "item")

/// What an argument is made of.
enum class Pass {
  /// One parameter: as it is, what it points to, or in a smart pointer that takes it over.
  kValue,
  kReferent,
  kOwner,
  /// Two parameters: bytes, and their number or else -1 for text with a terminator.
  kString,
  kVector,
  kView,
  kStream,
  /// No parameter: an empty object for the call to fill, a stream to write to, or a lambda.
  kScratch,
  kSink,
  kLambda,
};
LORIMER_NAMES(Pass, "value", "referent", "owner", "string", "vector", "view", "stream", "scratch", "sink",
              "lambda")

/// What becomes of a result.
enum class Yield {
  /// A number or a pointer.
  kValue,
  /// Nothing is kept. A call that may throw gives whether it did not.
  kNothing,
  /// The same, of a string or a view, which is read.
  kText,
  /// Whether it converts to true.
  kTruth,
  kReference,
  kObject,
  /// Each of these may be NULL: an object that converts to false, and what a wrapper holds.
  kTested,
  kOptional,
  kUnique,
  kShared,
};
LORIMER_NAMES(Yield, "value", "nothing", "text", "truth", "reference", "object", "tested", "optional",
              "unique", "shared")

struct Argument {
  Pass pass = Pass::kValue;
  /// Without its reference. For a lambda, all of its text.
  std::string type;
  /// It is given by address, or as an rvalue.
  bool addressed = false;
  bool moved = false;
  /// Its default, if that is a constant or NULL.
  std::string usual;
  LORIMER_SPARSE_FIELDS(pass, type, addressed, moved, usual)

  /// How many parameters it takes up.
  size_t width() const { return pass <= Pass::kOwner ? 1 : pass <= Pass::kStream ? 2 : 0; }
};

struct Native {
  Way way = Way::kFunction;
  /// A member's name, or a function's with its scopes, with any template arguments.
  std::string callee;
  /// The object that it is called on, if there is one, comes first.
  std::vector<Argument> arguments;
  Yield yield = Yield::kValue;
  /// The types of its arguments choose among several of that name.
  bool overloaded = false;
  /// It may throw one of Cxx::exceptions.
  bool throws = false;
  LORIMER_SPARSE_FIELDS(way, callee, arguments, yield, overloaded, throws)

  bool has_object() const { return way != Way::kFunction && way != Way::kConstructor; }
  /// It is no function of the project, but a way from one object to another.
  bool only_leads_on() const { return way == Way::kBase || way == Way::kField || way == Way::kItem; }
  /// Its result tells only that nothing was thrown.
  bool completes() const { return throws && (yield == Yield::kNothing || yield == Yield::kText); }
};

struct Class {
  std::string name;
  /// Of one that a harness derives from an abstract class of the project, a line each.
  Strings definition;
  LORIMER_SPARSE_FIELDS(name, definition)
};

/// What only a C++ API has.
struct Cxx {
  /// By the key of the structure or enum that stands for it.
  std::map<std::string, Class> classes;
  /// Those with which the library reports an ordinary failure.
  Strings exceptions;
  LORIMER_FIELDS(classes, exceptions)
};

}  // namespace lorimer::facts
