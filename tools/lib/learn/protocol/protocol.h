// The order of a harness's calls. With the contracts, it is all that a program is composed from.
#pragma once

#include "learn/contracts/contract.h"

namespace lorimer::protocol {

/// The most turns of a loop inside another, or of an optional call.
inline constexpr long kInnerTurns = 32;

/// A call on the main path. What follows it runs only if it succeeded.
struct Step {
  std::string function;
  /// It is called for as long as it succeeds, and each time `body` follows.
  bool repeats = false;
  std::vector<Step> body;
  /// Of a preparation: what must be called in the end if this succeeded, whatever became of the document.
  std::string undo;
  LORIMER_SPARSE_FIELDS(function, repeats, body, undo)
};
using Steps = std::vector<Step>;

/// When an optional call may be made.
enum class Moment {
  /// Always, once the document has been accepted or refused. For calls that only look.
  kInspect,
  /// As the trailer says: any number in any order, when an object is complete.
  kUse,
  /// As the trailer says: at most once, before the document or right after its first part was read.
  kConfigure,
  kAdjust,
  /// As the trailer says: one in each turn of a loop, on the object that the loop draws from.
  kTurn,
};
LORIMER_NAMES(Moment, "inspect", "use", "configure", "adjust", "turn")

struct Option {
  std::string function;
  /// Of the object that it works on. Empty for a switch of the whole library.
  std::string kind;
  Moment moment = Moment::kUse;
  bool repeats = false;
  /// The edges that it added when it was tried.
  int gain = 0;
  /// What it hands out is inspected, and not used.
  bool glances = false;
  /// The edges that it adds to the main path, whether or not other options reach them too.
  int worth = 0;
  LORIMER_FIELDS(function, kind, moment, repeats, gain, glances, worth)
};

struct Protocol {
  std::string isf;
  /// Before the way in. An object that a call needs and none has made comes from its kind's maker.
  Steps preparation;
  /// The ways to go on after it, of which the trailer picks one.
  std::vector<Steps> endings;
  std::vector<Option> options;
  /// By kind, the makers that take the place of the likeliest. The trailer picks one.
  std::map<std::string, Strings> makers;
  /// The way in only keeps the document, and an ending's first step reads it.
  bool deferred = false;
  /// The way in takes the document in pieces.
  bool chunked = false;
  /// Writing a file and looking a name up fail.
  bool shut_in = false;
  LORIMER_SPARSE_FIELDS(isf, preparation, endings, options, makers, deferred, chunked, shut_in)

  /// The way in, and the steps before and after it.
  Strings path() const;
  /// Takes the function's steps and options out, and says whether there were any.
  bool drop(const std::string& function);
  /// Whether a loop calls the function for as long as it succeeds.
  bool repeats(const std::string& function) const;
  /// Calls it once instead.
  void unroll(const std::string& function);
};

}  // namespace lorimer::protocol
