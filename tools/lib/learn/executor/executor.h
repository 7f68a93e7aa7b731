// Runs programs as data: one executable for each project, with a thunk for each function, that forks for
// each job under ASan, in the sandbox. A run costs milliseconds where a compiled trial costs a second.
#pragma once

#include <memory>

#include "learn/facts/facts.h"
#include "learn/program/program.h"
#include "target/project/layout.h"

namespace lorimer::executor {

/// Comparisons executed, with allocations charged at a like rate, as in a trial: 100,000,000 is about a
/// CPU-second, on any machine.
using Work = uint64_t;

enum class Cause {
  /// Outside a block or a variable.
  kOverrun,
  /// Memory was used after its release, or released twice.
  kReleased,
  /// Something was freed that no allocator gave.
  kBadRelease,
  /// An address in the first page.
  kNull,
  /// Any other signal.
  kWild,
  kAbort,
  kExit,
  /// Each run keeps more memory or descriptors.
  kLeak,
  kHang,
  kOutOfMemory,
  /// It wrote a file, started a process, opened a socket or slept.
  kSideEffect,
  /// An exception that is none of the library's ordinary ones.
  kThrow,
};
LORIMER_NAMES(Cause, "overrun", "released", "bad-release", "null", "wild", "abort", "exit", "leak", "hang",
              "out-of-memory", "side-effect", "throw")

struct Fault {
  Cause cause = Cause::kWild;
  /// For people: "heap-buffer-overflow (WRITE of size 4)".
  std::string headline;
  /// The program's outermost call of the project that was under way, or else the last that it made. For a
  /// leak, the call during which the memory or descriptor was taken.
  std::string function;
  /// It happened in the program's own statements or helpers, a callback's included.
  bool in_program = false;
  /// The block at fault is one that the program allocated, or one of its variables.
  bool own_memory = false;
  /// The argument of `function`, from 1, that pointed into the block at fault. 0 if none did.
  int argument = 0;
  /// For kReleased, the program's call during which the block was freed; "free" if it did so itself.
  std::string releaser;
  /// The call that handed the program a pointer to the block at fault or to a leaked one, as its result or
  /// through an argument. Empty if the program never held it.
  std::string giver;
  /// Equal for two faults of one cause at one place in the project.
  std::string signature;
};

/// A call of the project, by the program. One without a function is what fuzz_note was given.
struct Called {
  std::string function;
  /// A number's value, or 0 or 1 for a pointer. 0 for anything else.
  long result = 0;
  /// It did not jump out or fault.
  bool returned = false;
};

/// Whether the edge is only the start of a function, and so the outcome of no branch.
inline bool is_entry(uint32_t edge) {
  return edge % 2 != 0;
}

/// What one input did.
struct Run {
  /// The project's edges, sorted. Of a run that faulted too.
  std::vector<uint32_t> edges;
  /// In order. After the first 256, a call takes the place of its function's latest.
  std::vector<Called> calls;
  /// The body of a statement that `accepts` ran.
  bool accepted = false;
  Work work = 0;
  /// A hash of the values that the project compared.
  uint64_t compared = 0;
  /// For each block of fuzz_room, in order: how far into it something was written.
  std::vector<long> written;
  /// If asked for: the written part of each block of fuzz_room, what went into each file of fuzz_new_file,
  /// and all that fuzz_take was given as one piece. None is empty, or over 64 kB.
  Strings outputs;
  std::optional<Fault> fault;
};

struct Limits {
  /// No further input starts once this much is done.
  Work budget = 100'000'000;
  /// An input that passes this hangs.
  Work input = 50'000'000;
  /// No further input starts once so many have faulted.
  int faults = 1;
  bool keep_outputs = false;
  /// Leaks of memory that these functions take do not count.
  Strings leaking;
};

/// Generates and builds the project's executor in Layout::executor(), unless it is there and up to date.
/// Several processes may call this at once. Returns the functions that it has no thunk for, since they do
/// not compile or link.
Strings build_executor(const project::Layout& layout, const facts::Facts& facts);

/// A running executor. Several may run at once for one project.
class Executor {
 public:
  /// Builds it if need be.
  Executor(const project::Layout& layout, const facts::Facts& facts);
  ~Executor();

  /// The runs, in order, of as many inputs as the limits allow; at least one. Each input is a document and
  /// then program::kLongestTrailer bytes of choices. The result is the same on a busy machine. An invalid
  /// program is an Error.
  std::vector<Run> run(const program::Program& program, const Strings& inputs, const Limits& limits = {});

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace lorimer::executor
