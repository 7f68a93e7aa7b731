// What is at hand while a program is composed: the objects in scope, the names in use, and the routines.
#pragma once

#include "learn/contracts/api.h"
#include "learn/protocol/protocol.h"

namespace lorimer::protocol {

/// The standing hypotheses cannot be met here.
struct Unfit {
  std::string function;
  /// The position of the parameter that stands in the way, from 1. 0 if none does.
  size_t parameter = 0;
  std::string why;
};

/// A variable that holds an object, or bytes that the library handed out.
struct Handle {
  /// Empty for bytes.
  std::string kind;
  std::string variable;
  facts::Type type;
  /// Empty if it is only lent.
  std::string releaser;
  /// It has been released or given away.
  bool gone = false;
  /// Made for one call, which may take it over.
  bool spare = false;
};

/// Where a call tells what it made of a document: `count` bytes of `block`, or without one the number
/// `count`. Each names a parameter or a field. With no function, it is all that the callbacks are handed.
struct Answer {
  static inline const std::string kResult = "$";
  /// Counts: up to the terminator, and the whole block.
  static inline const std::string kToZero = "#text";
  static inline const std::string kAll = "#all";

  std::string function;
  std::string block;
  std::string count;
};

/// For an experiment on one function: every option is called once, and all else keeps to its defaults.
struct Focus {
  std::string function;
  /// An output that gets ample room, so as to see how much is written; and values that are noted before it.
  std::string measured;
  contracts::Expressions noted;
  /// The program is a part of a check, and gathers these for `fuzz_answer`.
  std::optional<std::vector<Answer>> answers;
};

class Setting {
 public:
  Setting(const contracts::Api& api, const contracts::Contracts& contracts, const Protocol& protocol,
          const Focus* focus)
      : api(api), contracts(contracts), path(protocol.path()), focus(focus) {}

  bool is_answering() const { return focus != nullptr && focus->answers; }
  std::vector<Answer> answers_from(const std::string& function) const;

  /// The newest object of that kind. Null if there is none.
  const Handle* find(const std::string& kind) const;
  /// A name like `wanted` that no variable in scope and nothing of the project's has.
  std::string fresh_name(const std::string& wanted);
  /// What a variable for such an object is called.
  std::string noun_for(const std::string& kind) const;
  /// Adds the routine unless an equal one is there, and returns the name that it goes by.
  std::string add_routine(program::Routine routine);

  /// The handle as a parameter of that type wants it: as it is, by address or by value.
  program::Expression passed_as(const Handle& handle, const facts::Type& wanted) const;
  /// The call of its releaser. The releaser's other objects come from the scope.
  program::Statement release(const Handle& handle) const;

  const contracts::Api& api;
  const contracts::Contracts& contracts;
  const Strings path;
  const Focus* const focus;

  std::vector<Handle> handles;
  Strings names;
  /// The counter of the innermost loop, if there is one.
  std::string turn;
  std::vector<program::Routine> routines;
  /// Objects that callbacks need, by kind.
  std::map<std::string, facts::Variable> shared;
  /// The main path is being composed, and not an optional call.
  bool in_run = true;
  /// A callback jumps to `fuzz_escape`.
  bool escapes = false;
};

}  // namespace lorimer::protocol
