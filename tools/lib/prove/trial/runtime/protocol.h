// What the probe (a harness linked with this folder's code) and its starter exchange, through files in
// the probe's working folder. The state file is mapped, so it is current however the probe dies.
#pragma once

#include <stdint.h>

/// A ProbeJob, then each input as its uint32_t size and its bytes.
#define PROBE_JOB_FILE "job"
/// For each input survived: a ProbeRun, its features, then the sites that it executed, as uint32_t.
#define PROBE_RUNS_FILE "runs"
/// A ProbeMemory.
#define PROBE_STATE_FILE "state"
/// Standard error during the last input: the sanitizer's report, or the probe's in the same form.
#define PROBE_REPORT_FILE "report"

enum {
  kProbeArguments = 8,
  kProbeLogLength = 1024,
  kProbeSites = 8192,
  kProbeInputSize = 1 << 20,
  /// A feature is an edge's number times this, plus the class of its hit count.
  kProbeCountClasses = 8,
  kProbeKindBits = 4,
  kProbePlaces = 64,
  kProbePlaceDepth = 3,
  kProbeHoldings = 1 << 13,
};

/// Where memory was allocated: the innermost frames in the executable, as offsets in it.
struct ProbePlace {
  uint64_t frames[kProbePlaceDepth];
};

/// Work is counted in the comparisons that the project executes; allocations are charged at a like rate.
struct ProbeJob {
  /// No input starts once this much work is done.
  uint64_t budget;
  /// Nor after so many CPU-seconds: what another library does for the project is not counted as work.
  uint64_t cpu_second_budget;
  /// An input that passes one of these is a time-out.
  uint64_t work_limit;
  uint64_t cpu_second_limit;
  /// An input is skipped if its document, which ends where the trailer begins, is shorter than this.
  uint32_t shortest_document;
  uint32_t trailer;
  uint32_t ignores_holdings;
  /// What is allocated at these places, and all that hangs from it, is neither a leak nor growth.
  uint32_t tolerated_count;
  struct ProbePlace tolerated[kProbePlaces];
};

struct ProbeRun {
  uint64_t work;
  /// A hash of the values that the project compared.
  uint64_t compared;
  uint32_t features;
  uint32_t sites;
  /// This input or an earlier one printed to standard output; this one printed to standard error.
  uint32_t printed;
  uint32_t complained;
};

enum ProbeKind { kProbeNone, kProbeInt32, kProbeInt64, kProbePointer, kProbeLocal, kProbeNullConstant };

struct ProbeArgument {
  uint64_t value;
  /// What a local variable, passed by its address, held after the call.
  uint64_t filled;
  uint32_t kind;
  /// The pointer led to released or foreign memory when the call began.
  uint32_t poisoned;
};

/// One call that the harness made.
struct ProbeCall {
  uint32_t site;
  uint32_t returned;
  uint64_t result;
  struct ProbeArgument arguments[kProbeArguments];
};

/// A pointer that was in memory which the harness had passed to a call, when the call returned.
struct ProbeHolding {
  /// The start of that memory if it is on the heap; 0 for a variable.
  uint64_t heap_holder;
  uint64_t pointer;
};

struct ProbeState {
  uint64_t executions;
  uint64_t work;
  uint32_t watched;
  uint32_t finished;
  /// Calls made on the last input. The latest of them are in the log, a ring.
  uint32_t calls;
  uint32_t input_size;
  /// After a report of growth, the site that took what is kept, or -1.
  int32_t keeper;
  /// The table of holdings had no room for some.
  uint32_t holdings_lost;
};

struct ProbeMemory {
  struct ProbeState state;
  struct ProbeCall log[kProbeLogLength];
  /// Of the run before a search for leaks. A hash table, whose free slots are zero.
  struct ProbeHolding holdings[kProbeHoldings];
  uint8_t input[kProbeInputSize];
};
