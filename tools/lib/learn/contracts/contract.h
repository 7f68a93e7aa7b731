// What a function needs and gives. Every claim is a ranked list of hypotheses, each with its evidence; the
// first that no experiment has refuted stands.
//
// Expressions here may hold placeholders, as variables: "$name" is the argument or field of that name, "$"
// the result, "@kind" an object of that kind, "#turn" the count of the loop around the call, and "#last"
// whether this is the document's last chunk.
#pragma once

#include <functional>
#include <utility>

#include "learn/program/program.h"

namespace lorimer::contracts {

using program::Expression;
using program::Expressions;

/// The strongest first.
enum class Source { kHint, kExperiment, kTrace, kClient, kFlow, kDeclaration, kName, kGuess };
LORIMER_NAMES(Source, "hint", "experiment", "trace", "client", "flow", "declaration", "name", "guess")

enum class Shape {
  /// `value` is the argument: enumerators, flags, a range, literals, a global object or NULL.
  kChoice,
  /// A buffer that is read, or one that is written. `value` is its size in bytes, if `length` is empty.
  kInput,
  kOutput,
  /// The address of a variable that starts as `value`.
  kSlot,
  /// A file that holds the data.
  kPath,
  kStream,
  kDescriptor,
  /// A program's argv, with the option `value` and a file.
  kCommandLine,
  /// An object that the caller has.
  kHandle,
  /// An object that the call makes: as its result, through a pointer, or in the caller's memory.
  kProduct,
  /// Bytes or text that the call hands out.
  kBytes,
  /// Made for this call alone. Where `value` holds, NULL is passed instead.
  kStructure,
  /// `value` is its reply.
  kCallback,
};
LORIMER_NAMES(Shape, "choice", "input", "output", "slot", "path", "stream", "descriptor", "command-line",
              "handle", "product", "bytes", "structure", "callback")

enum class Ownership { kBorrowed, kOwned, kOwnedOnSuccess, kConsumed, kConsumedOnSuccess };
LORIMER_NAMES(Ownership, "borrowed", "owned", "owned-on-success", "consumed", "consumed-on-success")

/// What a callback is for.
enum class Duty {
  kLook,
  kNothing,
  kRead,
  kSeek,
  kTell,
  kLength,
  kUnget,
  kEscape,
  kAllocate,
  kReallocate,
  kFree
};
LORIMER_NAMES(Duty, "look", "nothing", "read", "seek", "tell", "length", "unget", "escape", "allocate",
              "reallocate", "free")

struct Hypothesis {
  Shape shape = Shape::kChoice;
  Source source = Source::kGuess;
  /// In words that a user can check.
  std::string evidence;
  Expression value;
  /// The sibling that tells a buffer's length, capacity or end.
  std::string length;
  /// It carries the fuzzer's document. Other data comes from the second document.
  bool document = false;
  /// Or it is this text, whatever the input.
  std::string fixed;
  /// Zero bytes that follow an input: a terminator, or padding.
  long spare = 0;
  /// Of an object: its structure's key, or the name of an opaque type.
  std::string kind;
  Ownership ownership = Ownership::kBorrowed;
  std::string releaser;
  Duty duty = Duty::kLook;
  /// The clients do the same, or nothing about it could be wrong.
  bool sure = false;
  /// Of a structure, the fields that are set. Of a result, the bytes that it carries. Of a buffer, the
  /// siblings that its size depends on. Of a choice, the sibling whose values depend on it.
  std::vector<Hypothesis> parts;
  /// Of a part. A field of a field is "outer.inner".
  std::string name;
  LORIMER_SPARSE_FIELDS(shape, source, evidence, value, length, document, fixed, spare, kind, ownership,
                        releaser, duty, sure, parts, name)

  bool is_owned() const { return ownership == Ownership::kOwned || ownership == Ownership::kOwnedOnSuccess; }
  bool is_consumed() const { return ownership >= Ownership::kConsumed; }
  bool is_null() const { return shape == Shape::kChoice && value.name == "NULL"; }
};
using Hypotheses = std::vector<Hypothesis>;

struct Claim {
  /// Never empty.
  Hypotheses hypotheses;
  size_t chosen = 0;
  LORIMER_SPARSE_FIELDS(hypotheses, chosen)

  const Hypothesis& operator*() const { return hypotheses.at(chosen); }
  const Hypothesis* operator->() const { return &hypotheses.at(chosen); }
  bool has_next() const { return chosen + 1 < hypotheses.size(); }
  /// Puts what an experiment showed in the place of the standing hypothesis, which comes next.
  void adopt(Hypothesis learnt);
};

/// How one parameter might carry the document.
struct Opening {
  size_t parameter = 0;
  Claim claim;
  LORIMER_FIELDS(parameter, claim)
};

struct Contract {
  std::string function;
  std::vector<Claim> parameters;
  Claim result;
  /// Conditions on the result. One without a value says that the result does not tell.
  Claim success;
  Expressions preconditions;
  /// What a variadic function is given after its parameters.
  Expressions further;
  /// The result after which objects may only be released.
  Expression fatal;
  std::vector<Opening> openings;
  /// Why no harness may call it; empty if one may.
  std::string excluded;
  /// An experiment showed that it reads a document, so it gets no second one.
  bool way_in = false;
  /// Its standing hypotheses have been tried, and held.
  bool settled = false;
  /// Asked for an object that another call needed, it gave none.
  bool barren = false;
  LORIMER_SPARSE_FIELDS(function, parameters, result, success, preconditions, further, fatal, openings,
                        excluded, way_in, settled, barren)

  /// The standing hypotheses of one shape, the result's first.
  std::vector<const Hypothesis*> standing(Shape shape) const;
  /// Whether it is given data of its own: the second document, or a file that stands empty.
  bool takes_data() const;
  /// Whether little speaks for the sibling that is taken for some buffer's length.
  bool guesses_length() const;
  /// Which hypothesis stands in each claim.
  std::vector<size_t> chosen() const;
  bool makes(const std::string& kind) const;
  bool takes(const std::string& kind) const;
};

/// By function.
using Contracts = std::map<std::string, Contract>;

/// The expression with each placeholder replaced by what `meaning` gives for its name.
Expression substituted(Expression expression, const std::function<Expression(const std::string&)>& meaning);
bool mentions(const Expression& expression, const std::string& name);

/// The expression as it comes out when the trailer is all zeros.
Expression usual(Expression expression);

/// A choice among the values, each once; a lone value as it is.
Expression one_of(const Expressions& values);

}  // namespace lorimer::contracts
