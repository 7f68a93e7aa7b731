// What an executor and its starter exchange, through two named pipes in its working folder. It first sends
// a size of 0, once it is ready. Then it answers each job with the size of the runs, and the runs. Sizes are
// uint64_t.
#pragma once

#include <stdint.h>

#define EXECUTOR_JOBS "jobs"
#define EXECUTOR_RUNS "runs"

enum {
  kExecutorCallbacks = 256,
  kExecutorCalls = 256,
  kExecutorArguments = 40,
  kExecutorParts = 512,
  kExecutorJobSize = 1 << 30,
  /// Poisoned bytes on both sides of each string literal.
  kExecutorTextMargin = 32,
};

/// What a node does with its `index`, its `value` and its children.
enum ExecutorOp {
  kOpConstant,  // value
  kOpText,      // The address of the index bytes at the job's offset value.
  kOpSlot,      // The frame's slot index.
  kOpShared,    // The address of the shared variable index.
  kOpCallback,  // The trampoline index.
  kOpLocate,    // The address of what the thunk index stands for.
  kOpLoad,
  kOpConvert,
  kOpCall,    // The project, through the thunk index. A structure of value bytes may come back.
  kOpHelp,    // The same for a helper.
  kOpInvoke,  // The same for the routine index.
  kOpAdd,
  kOpSubtract,
  kOpMultiply,
  kOpDivide,
  kOpEqual,
  kOpUnequal,
  kOpLess,
  kOpAtMost,
  kOpGreater,
  kOpAtLeast,
  kOpAnd,
  kOpOr,
  kOpNot,
  kOpSelect,
  kOpOneOf,
  kOpAnyOf,
  kOpAllocate,  // A block for this scope: index items of value bytes, which are the children or else zeros.
  kOpSetSlot,
  kOpStore,  // The first child, of value bytes, at the second.
  kOpBlock,
  kOpIf,    // Condition, body, otherwise. It accepts the input if value is 1.
  kOpLoop,  // Condition, body, step.
  kOpBreak,
  kOpReturn,  // A structure has value bytes.
  kOpChoice,  // Among index children.
  kOpGuard,
};

/// How a word is read. An integer is extended from its size, a real is a double's bits, and a structure is
/// the address of its bytes.
enum ExecutorKind {
  kKindNone,
  kKindTruth,
  kKindSigned,
  kKindUnsigned,
  kKindReal,
  kKindPointer,
  kKindStructure
};

struct ExecutorNode {
  uint8_t op;
  uint8_t kind;
  uint8_t size;
  uint32_t index;
  /// The first child and the next sibling. Node 0 is none.
  uint32_t first;
  uint32_t next;
  int64_t value;
};

/// The arguments arrive in its first slots.
struct ExecutorRoutine {
  uint32_t body;
  uint32_t slots;
  uint32_t parameters;
  /// A bit for each parameter of the type, and the top one for the result.
  uint32_t doubles;
  uint32_t floats;
  /// It works for the library, whose memory that is.
  uint32_t allocates;
};

/// Items at an offset from the job's start.
struct ExecutorList {
  uint32_t offset;
  uint32_t count;
};

struct ExecutorJob {
  uint64_t size;
  uint64_t budget;
  uint64_t work_limit;
  uint32_t fault_limit;
  uint32_t keep_outputs;
  uint32_t trailer;
  /// A node whose children allocate the shared variables.
  uint32_t shared;
  struct ExecutorList nodes;
  struct ExecutorList routines;
  /// uint32_t: the routine of each trampoline.
  struct ExecutorList callbacks;
  /// A byte for each part of harness.part: whether the program uses it.
  struct ExecutorList parts;
  /// int32_t: the thunks whose leaks do not count.
  struct ExecutorList leaking;
  /// An ExecutorList of bytes for each.
  struct ExecutorList inputs;
};

/// In the order of executor::Cause.
enum ExecutorCause {
  kCauseOverrun,
  kCauseReleased,
  kCauseBadRelease,
  kCauseNull,
  kCauseWild,
  kCauseAbort,
  kCauseExit,
  kCauseLeak,
  kCauseHang,
  kCauseOutOfMemory,
  kCauseSideEffect,
  kCauseThrow,
};

/// In the place of a thunk's number.
enum { kNobody = -1, kTheProgram = -2 };

struct ExecutorFault {
  uint32_t cause;
  int32_t function;
  int32_t releaser;
  int32_t giver;
  uint32_t argument;
  uint16_t in_program;
  uint16_t own_memory;
  /// The innermost addresses in the project's code, or 0.
  uint64_t place[2];
  char headline[128];
};

struct ExecutorCall {
  int32_t function;
  uint32_t returned;
  int64_t result;
};

/// After it come the calls, the edges as uint32_t, what was written as int64_t, and each output as its
/// uint32_t size and its bytes.
struct ExecutorRun {
  /// With all that. The next run starts at a multiple of 8.
  uint64_t size;
  uint64_t work;
  uint64_t compared;
  uint32_t calls;
  uint32_t edges;
  uint32_t rooms;
  uint32_t outputs;
  uint32_t accepted;
  uint32_t faulted;
  struct ExecutorFault fault;
};
