// Growing the main path: by the steps that clients take, and by those under which more code runs.
#pragma once

#include "learn/probe/settle.h"

namespace lorimer::probe {

/// A protocol with at most one ending, whose steps are all settled.
class Growth {
 public:
  Growth(Bench& bench, Protocol protocol);

  const Protocol& protocol() const { return protocol_; }
  /// With the default choices.
  const Reading& reading() const { return reading_; }

  /// Takes each step of a client's that holds, and then leaves out those that reach little.
  void follow(const protocol::Steps& preparation, const protocol::Steps& ending);

  /// Adds the step that reaches most that is not `known`, if one reaches enough.
  bool add_best_step(const Edges& known, bool may_prepare, Work budget);

  /// A loop that clients have may show its worth only on documents that were found since the step was taken.
  void repeat_last_step();

  /// Adds the setters that let more documents through, or bound the work.
  void add_safeguards();

  /// What a call only keeps may turn out to be the name of a file that a later step opens.
  void reconsider_document();
  void screen(Work budget);

 private:
  enum class Spot { kPreparation, kEnding, kLoop };

  std::optional<std::pair<Protocol, Reading>> with(const protocol::Step& step, Spot spot, size_t depth = 0);
  void follow_within(const protocol::Steps& steps, size_t depth);
  void take(std::pair<Protocol, Reading> grown);
  void prune();
  Strings candidates() const;
  Reading plain(const Protocol& protocol);

  Bench& bench_;
  Protocol protocol_;
  Reading reading_;
  /// Steps that failed, or reached little, where they were tried last.
  std::map<std::pair<std::string, Spot>, int> disappointments_;
};

/// Only an exception would end a loop round it, so that mostly does the same work again and again.
bool cannot_tell_the_end(const facts::Function& function);

/// The kinds of object that the main path has, the oldest first. With `lasting`, only those that exist
/// before the document is given.
Strings kinds_on_path(const contracts::Contracts& contracts, const Protocol& protocol, bool lasting = false);

}  // namespace lorimer::probe
