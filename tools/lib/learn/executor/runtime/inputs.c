// Runs one input after another in a fork, and looks at what each keeps.
#include <poll.h>
#include <sanitizer/allocator_interface.h>
#include <stdlib.h>
#include <string.h>

#include "learn/executor/runtime/runtime.h"
#include "prove/trial/runtime/chance.h"

enum {
  kWatchedDescriptors = 48,
  /// Caches fill up; what still grows after so many repeats, or so much work in repeats, will not stop.
  kMostRepeats = 16,
  kWorkForRepeats = 30000,
};

struct Holdings {
  size_t bytes;
  /// A bit for each that is open.
  uint64_t descriptors;
};

uint8_t lorimer_used_parts[kExecutorParts];
static bool tracing_descriptors;
static uint64_t traced_descriptors;
static int opened_by[kWatchedDescriptors];

static uint64_t open_descriptors(void) {
  struct pollfd all[kWatchedDescriptors];
  for (int i = 0; i < kWatchedDescriptors; ++i) all[i] = (struct pollfd){.fd = i};
  poll(all, kWatchedDescriptors, 0);
  uint64_t open = 0;
  for (int i = 0; i < kWatchedDescriptors; ++i) open |= (uint64_t)((all[i].revents & POLLNVAL) == 0) << i;
  return open;
}

static struct Holdings holdings(void) {
  return (struct Holdings){__sanitizer_get_current_allocated_bytes(), open_descriptors()};
}

void lorimer_note_descriptors(int function) {
  if (!tracing_descriptors) return;
  const uint64_t now = open_descriptors();
  for (int i = 0; i < kWatchedDescriptors; ++i) {
    if ((now & ~traced_descriptors) >> i & 1) opened_by[i] = function;
  }
  traced_descriptors = now;
}

/// One of the descriptors whose leak the job does not excuse, or -1.
static int leaked_descriptor(uint64_t kept) {
  for (int i = 0; i < kWatchedDescriptors; ++i) {
    if ((kept >> i & 1) && !(tracing_descriptors && lorimer_is_excused(opened_by[i]))) return i;
  }
  return -1;
}

/// Runs the input from a block of its exact size.
static void execute(struct ExecutorList input, struct Holdings before) {
  lorimer_progress->executions++;
  lorimer_scene = (struct Scene){.current = kTheProgram, .function = kNobody};
  traced_descriptors = before.descriptors;
  lorimer_open_ledger(before.bytes);
  lorimer_reset_chance();
  lorimer_start_meter(UINT64_MAX);
  lorimer_inside = true;
  uint8_t* copy = memcpy(malloc(input.count), lorimer_items(input), input.count);
  lorimer_start_meter(lorimer_job->work_limit);
  lorimer_run_input(copy, input.count, lorimer_job->trailer);
  if (memcmp(copy, lorimer_items(input), input.count) != 0)
    lorimer_fault(kCauseWild, "changed the fuzzer's own copy of the input", (Word)copy);
  lorimer_inside = false;
  free(copy);
}

static _Noreturn void report_leak(int descriptor) {
  struct ExecutorFault* fault = lorimer_begin_fault(
      kCauseLeak, descriptor < 0 ? "each run keeps more memory" : "each run keeps more descriptors");
  lorimer_describe_leak(fault);
  if (descriptor >= 0 && opened_by[descriptor] != fault->function) {
    fault->function = opened_by[descriptor];
    fault->giver = kNobody;
    fault->place[0] = fault->place[1] = 0;
  }
  fault->in_program = fault->own_memory = fault->function == kTheProgram;
  if (fault->in_program) fault->function = lorimer_scene.function;
  lorimer_quit();
}

/// What an input keeps once is lazy initialisation. What it keeps each time is a leak.
static struct Holdings run_and_repeat(struct ExecutorList input, struct Holdings before) {
  uint64_t work = 0;
  bool is_last = false;
  tracing_descriptors = false;
  for (int repeat = 0;; ++repeat) {
    execute(input, before);
    if (repeat > 0) lorimer_forget_edges();
    const struct Holdings now = holdings();
    const int descriptor = leaked_descriptor(now.descriptors & ~before.descriptors);
    if (now.bytes <= before.bytes && descriptor < 0) return now;
    if (now.bytes <= before.bytes + lorimer_find_kept() && descriptor < 0) return now;
    if (is_last) report_leak(tracing_descriptors ? descriptor : -1);
    work += lorimer_work;
    is_last = repeat == kMostRepeats || (repeat > 0 && work > kWorkForRepeats);
    if (is_last) lorimer_trace_leak();
    tracing_descriptors = descriptor >= 0;
    before = now;
  }
}

void lorimer_run_inputs(void) {
  memcpy(lorimer_used_parts, lorimer_items(lorimer_job->parts), lorimer_job->parts.count);
  lorimer_load_program();
  const struct ExecutorList* inputs = lorimer_items(lorimer_job->inputs);
  for (struct Holdings held = holdings(); !lorimer_job_is_done(); lorimer_close_run())
    held = run_and_repeat(inputs[lorimer_progress->inputs], held);
  lorimer_quit();
}
