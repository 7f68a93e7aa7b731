// What the executor's parts share. Every name has a prefix, since any project is linked beside them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "learn/executor/runtime/protocol.h"

typedef uint64_t Word;

static inline void* lorimer_pointer(Word word) {
  return (void*)word;  // NOLINT(*-int-to-ptr)
}

// Generated for each project.

/// Without arguments, it gives the address of what it stands for. A structure is returned in `result`.
extern Word (*const lorimer_thunks[])(const Word* arguments, void* result);
/// A harness's entry point, with lorimer_interpret in the place of `fuzz_run`.
void lorimer_run_input(const uint8_t* data, size_t size, size_t trailer);
unsigned lorimer_choose(unsigned count);
int lorimer_flag(void);
/// All code from here on is the project's.
void lorimer_project_code(void);

// server.c

/// What a fork shares with the server, so that it is current however the fork dies.
struct Progress {
  /// Counts executions, repeats included.
  volatile uint64_t executions;
  uint64_t work;
  uint32_t inputs;
  uint32_t faults;
  /// The size of the finished runs. The one under way follows them.
  uint64_t size;
  uint8_t runs[];
};

extern const struct ExecutorJob* lorimer_job;
extern struct Progress* lorimer_progress;

static inline const void* lorimer_items(struct ExecutorList list) {
  return (const char*)lorimer_job + list.offset;
}

_Noreturn void lorimer_quit(void);

// record.c: the run under way.

struct ExecutorRun* lorimer_run(void);
void lorimer_open_run(void);
/// Null once the log is full, and in a repeat.
struct ExecutorCall* lorimer_log_call(int function);
void lorimer_accept(void);
/// Adds the edges, the work and the outputs, once. Nothing is logged after that.
void lorimer_seal_run(void);
void lorimer_close_run(void);
bool lorimer_job_is_done(void);
void lorimer_forget_edges(void);

// inputs.c

/// Runs the job's remaining inputs, up to the first fault.
_Noreturn void lorimer_run_inputs(void);
/// After each call of the project.
void lorimer_note_descriptors(int function);

// interpreter.c

/// Where the program stands.
struct Scene {
  /// The innermost call of the project, or kTheProgram in its own statements.
  int current;
  int depth;
  /// The last outermost call, and those of its arguments that are pointers.
  int function;
  uint32_t argument_count;
  Word pointers[kExecutorArguments];
};

extern struct Scene lorimer_scene;
void lorimer_load_program(void);
void lorimer_interpret(const void* input);
Word lorimer_call_back(const struct ExecutorRoutine* routine, const Word* arguments);

// trampolines.c

Word lorimer_trampoline(uint32_t index);

// meter.c

extern uint64_t lorimer_work, lorimer_compared;
void lorimer_start_meter(uint64_t limit);
void lorimer_charge(uint64_t amount);

// ledger.c: who took, was handed and released each block during one execution.

void lorimer_install_ledger(void);
/// `held` bytes are allocated already.
void lorimer_open_ledger(size_t held);

/// Zeroed blocks for the program's variables, on a stack.
void* lorimer_push_variable(size_t size);
size_t lorimer_variable_count(void);
void lorimer_pop_variables(size_t count);
void* lorimer_variable(size_t index);

void lorimer_note_result(int function, Word pointer);
/// Notes the pointers that a call left where an argument points, if that is the program's memory.
void lorimer_note_left(int function, Word argument);

/// What was last given to `free`.
extern Word lorimer_last_freed;
/// Fills in what is known of the block at or near the address. False if there is none.
bool lorimer_describe_block(Word address, struct ExecutorFault* fault);

/// Finds the blocks that the execution took and kept. Returns the size of those that the job excuses.
size_t lorimer_find_kept(void);
bool lorimer_is_excused(int function);
/// Notes where the next execution takes the block that is most to blame.
void lorimer_trace_leak(void);
void lorimer_describe_leak(struct ExecutorFault* fault);

// faults.c

/// Whether the program is running, and not the executor.
extern volatile bool lorimer_inside;

void lorimer_catch_faults(void);
void lorimer_find_place(uint64_t place[2]);
/// Starts the report of the run's fault. It counts as it stands when the fork ends.
struct ExecutorFault* lorimer_begin_fault(enum ExecutorCause cause, const char* headline);
/// Reports a fault here, at the address if that is not 0, and ends the fork.
_Noreturn void lorimer_fault(enum ExecutorCause cause, const char* headline, Word address);
