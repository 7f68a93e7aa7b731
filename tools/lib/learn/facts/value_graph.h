// How values move through a project. Variables, parameters, results and fields are slots; assignments and
// calls are flows between them. The order of statements is ignored, which keeps the work near linear:
// what comes out is evidence for the trial to test, not proof.
#pragma once

#include <array>
#include <deque>
#include <unordered_map>

#include "learn/facts/facts.h"

namespace lorimer::facts {

using SlotId = int;
using UseBits = uint32_t;

constexpr UseBits bit(Use use) {
  return UseBits{1} << static_cast<unsigned>(use);
}

/// How an expression relates to a slot `s`: s, *s, s->a->b, &s and &s->a.
enum Depth : uint8_t { kSelf, kPointee, kMember, kAddress, kInterior };

struct Value {
  SlotId slot = 0;
  Depth depth = kSelf;
  /// No arithmetic lies between the slot and the expression.
  bool exact = true;
};
using Values = std::vector<Value>;

/// The value of `*pointer`.
Value pointee_of(Value pointer);

struct Slot {
  /// A field or a global: many functions put values here.
  bool shared = false;
  /// By depth, up to kMember.
  std::array<UseBits, 3> uses{};
  std::array<int, 3> comparisons{};
  std::set<std::string> equal_to;
  std::set<std::string> masked_with;
  std::set<long> bounds;
  /// The functions whose address it may hold, the C library's too.
  std::set<std::string> functions;
  /// Where it flows: `depth` is this slot's, `slot` the destination.
  Values flows;
  Origins origins;
  /// For a parameter, the slot of what is written through it.
  SlotId output = -1;
};

struct CallSite {
  /// A function's key; for a call through a pointer, the name of the field or variable.
  std::string callee;
  bool direct = true;
  Values pointer;
  std::vector<Values> arguments;
  /// Each argument's text if it is a string literal.
  Strings literals;
  SlotId result = 0;
  /// The project's functions that it may run.
  Strings targets;
};

struct Body {
  std::string file;
  Type type;
  std::vector<SlotId> parameters;
  SlotId result = 0;
  /// Its own slots, in the order of their creation.
  std::vector<SlotId> slots;
  std::vector<CallSite> calls;
  std::string final_return;
  Strings assertions;
};

class ValueGraph {
 public:
  std::map<std::string, Body> bodies;
  std::map<std::string, Code> code;
  /// The variables that are defined, not merely declared.
  std::set<std::string> variables;

  SlotId add_slot();
  /// The slot of a field ("struct name.field") or a global.
  SlotId shared_slot(const std::string& key);
  std::optional<SlotId> find_shared(const std::string& key) const;
  Slot& operator[](SlotId id) { return slots_[id]; }
  const Slot& operator[](SlotId id) const { return slots_[id]; }
  SlotId size() const { return static_cast<SlotId>(slots_.size()); }

  void flow(const Values& values, SlotId destination);
  void use(const Values& values, UseBits uses);

 private:
  std::deque<Slot> slots_;
  std::unordered_map<std::string, SlotId> shared_;
};

}  // namespace lorimer::facts
