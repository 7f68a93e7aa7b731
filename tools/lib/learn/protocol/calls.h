// One call with all that surrounds it: the objects that it needs, its test of success, and the release of
// what it makes. Whatever depends on the call is composed inside it.
#pragma once

#include "learn/protocol/arguments.h"
#include "learn/protocol/makers.h"

namespace lorimer::protocol {

/// Composes statements in the scope that it is called in.
using Rest = std::function<program::Statements()>;

struct Sequel {
  /// After a success, and after a failure. Without the first, a call that makes nothing is not tested.
  Rest then;
  Rest otherwise;
  bool repeats = false;
  /// Its success means that the document was accepted.
  bool accepts = false;
  /// Its products are made for one other call.
  bool spare = false;
  /// No public field supplies an object that it needs.
  bool shuns_fields = false;
  /// Other makers of the same object, for the trailer to pick from.
  Strings rivals;
};

class Caller {
 public:
  Caller(Setting& setting, const Protocol& protocol) : setting_(setting), protocol_(protocol) {}

  /// Makes the objects that it lacks first.
  program::Statements call(const std::string& function, const Sequel& sequel);
  /// The way in, once for each piece of the document. `between` follows each piece but the last.
  program::Statements call_in_chunks(const Sequel& sequel, const Rest& between);

  /// Makes one object of each kind that is not at hand, where a maker can run here, and goes on.
  program::Statements with_objects(Strings kinds, const Rest& rest);

  /// One of several continuations. An object that any of them takes over, all of them do.
  program::Statements either(const std::vector<Rest>& ways);

  /// An object that the body takes over is released on the other branch.
  program::Statement branch(program::Expression condition, const Rest& body, const Rest& otherwise = {});

 private:
  class Site;

  /// For a field that leads to a linked list, the field that links it. Otherwise empty.
  std::string link_of(const contracts::Contract& getter) const;
  program::Statements walk(const contracts::Contract& getter, const Supply& supplied, const std::string& link,
                           const Rest& each);
  program::Statements make(const Need& need, bool spare, const Rest& rest);
  program::Statements with_needs(const contracts::Contract& contract, bool shuns_fields, const Rest& rest);

  Setting& setting_;
  const Protocol& protocol_;
  /// The makers under way, which must not be asked for their own needs.
  Strings making_;
};

}  // namespace lorimer::protocol
