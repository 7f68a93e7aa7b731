// What one fault shows by itself: whose code failed, whose memory it was, and what the calls were given.
#pragma once

#include "prove/trial/fault.h"

namespace lorimer::trial {

/// A fault with its stacks named.
struct Scene {
  Scene(const Target& target, const Fault& fault, const Symbols& symbols);

  const Site& site(const ProbeCall& call) const { return target.sites()[call.site]; }
  /// The harness's line that these frames lead back to, preferring one that calls the project; 0 if none.
  int harness_line(const Frames& stack) const;
  /// The line of the call that faulted, or for a leak of the call that allocated.
  int faulting_line() const;
  /// As Target::function_at, but of several calls on the line the one under way.
  std::string function_at(int line) const;
  std::string faulting_function() const { return function_at(faulting_line()); }
  /// Whether the innermost frame that is not the sanitizer's is the project's.
  bool in_project_code() const;
  /// Whether the bad access fell in or beside memory of the harness.
  bool in_harness_memory() const;
  /// The position, from 1, of the argument whose memory the active call overran, or that was the null it met.
  int argument_at_fault() const;
  /// The call that handed the harness a block that then leaked, if one did.
  const ProbeCall* source_of_leak() const;
  /// Whether the call at fault is the last to get some memory that the harness held, the document apart.
  bool abandons_argument() const;

  const Target& target;
  const Fault& fault;
  Frames frames;
  Frames origin;
  Frames release;
  /// The harness's call that was under way, if one was.
  const ProbeCall* active = nullptr;
};

struct Reading {
  enum Kind { kKept, kDoubtful, kBroken };

  Kind contract = kKept;
  /// Why, in words that a user can check. May be empty when the contract was kept.
  std::string evidence;
};

Reading read_contracts(const Scene& scene);

}  // namespace lorimer::trial
