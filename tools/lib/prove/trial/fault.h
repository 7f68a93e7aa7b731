// How a run ended badly: a sanitizer's report as data, with the calls that the harness had made.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "prove/trial/runtime/protocol.h"
#include "prove/trial/target.h"

namespace lorimer::trial {

/// Offsets in the executable, innermost first. Frames in shared libraries are left out.
using Stack = std::vector<uint64_t>;

/// The memory in or beside which the bad access fell.
struct Block {
  uint64_t start = 0;
  uint64_t size = 0;
  /// Where it was allocated; for a local variable, its function.
  Stack origin;
  Stack release;
  bool harness_global = false;

  bool holds(uint64_t address) const { return address >= start && address <= start + size; }
};

struct Fault {
  std::string input;
  /// The sanitizer's name for it, or "leak", "growth", "timeout", "out-of-memory", "exit",
  /// "side-effect", "assertion" or "killed".
  std::string kind;
  /// For people: "heap-buffer-overflow (WRITE of size 4)".
  std::string headline;
  std::string report;
  /// For a leak, where the memory was allocated.
  Stack stack;
  std::optional<uint64_t> address;
  bool write = false;
  uint64_t access_size = 0;
  std::optional<Block> block;
  std::vector<Block> leaked;
  /// For a leak, the pointers that the arguments' memory held after the calls, and whether some are missing.
  std::vector<ProbeHolding> holdings;
  bool holdings_lost = false;
  /// The latest calls, oldest first.
  std::vector<ProbeCall> calls;
  /// Of all the calls made on this input.
  uint32_t call_count = 0;
  /// For growth, the site that took what is kept.
  std::optional<uint32_t> keeper;

  harness::Reason reason() const;
  /// The project ended the process itself, or let an exception escape.
  bool is_abort() const { return kind == "assertion" || kind == "ABRT" || kind == "terminate"; }
  bool is_resource() const { return kind == "timeout" || kind == "out-of-memory"; }
  /// Equal for two runs of one probe that failed in the same place. Needs no symbols.
  std::string signature() const;
};

/// Reads what a sanitizer or the probe printed, without symbols, for the executable `probe`.
Fault parse_report(std::string_view text, const Path& probe);

/// The kind of fault with which a harness's check ends the process.
inline const std::string kWrongAnswer = "wrong-answer";

struct Frame {
  enum Owner { kRuntime, kProject, kHarness };

  std::string function;
  /// Relative to the project's tree.
  std::string file;
  int line = 0;
  Owner owner = kRuntime;
};
using Frames = std::vector<Frame>;

/// Names the frames of one executable. Starting llvm-symbolizer is slow, so answers are kept.
class Symbols {
 public:
  Symbols(Path executable, Path tree) : executable_(std::move(executable)), tree_(std::move(tree)) {}

  /// Looks up, at once, all that these faults mention.
  void learn(const std::vector<const Fault*>& faults);
  /// Inlined functions have frames of their own. The stack's fault must have been learnt.
  Frames frames(const Stack& stack) const;
  Frames project_frames(const Stack& stack) const;
  /// The fault's report with names in place of offsets, and without the map of shadow memory.
  std::string trace(const Fault& fault) const;

 private:
  Frame parse_frame(const std::string& function, const std::string& place) const;

  Path executable_;
  Path tree_;
  std::map<uint64_t, Frames> known_;
};

}  // namespace lorimer::trial
