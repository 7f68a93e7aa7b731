// When each snippet runs: before the input, to draw the input through, or afterwards.
#pragma once

#include "write/rules/cast.h"

namespace lorimer::rules {

using Snippets = std::vector<const plan::Snippet*>;

/// The calls on one type of object.
struct Duties {
  /// Without these the input gets nowhere.
  Snippets enablers;
  /// Made unless the trailer says otherwise.
  Snippets handlers;
  Snippets options;
  /// Those that the trailer picks from afterwards, the default first.
  Snippets steps;
};

/// A call that makes the library read on, where the way in only opens the input.
struct Drive {
  const plan::Snippet* snippet;
  bool repeats;
};

struct Lineup {
  std::map<std::string, const plan::Snippet*> snippets;
  /// The object that holds the input once the way in has run. Empty if none does.
  std::string session;
  /// The call that makes the session from what the way in hands back, as a reader is made from a stream.
  const plan::Snippet* wrapper = nullptr;
  /// Further objects that calls need beside the one that they work on. They live as long as the input.
  Strings companions;
  std::map<std::string, Duties> duties;
  /// Ways to read the input through, of which a run takes one. Each drive runs inside the one before.
  std::vector<std::vector<Drive>> lines;
  /// The enablers without which a way in that is pushed its input would read from elsewhere.
  Snippets for_pushing;
  /// By the type of object that it takes for good: a writer.
  std::map<std::string, const plan::Snippet*> swallowers;
};

/// A `bare` lineup has only what the input cannot do without.
Lineup line_up(const Cast& cast, bool bare);

}  // namespace lorimer::rules
