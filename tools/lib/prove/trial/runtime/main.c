// The probe's main function. Without arguments it replays the job's inputs and records what each did;
// with arguments it hands them to libFuzzer. Either way the first fault ends the process.
#include <fcntl.h>
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "prove/trial/runtime/chance.h"
#include "prove/trial/runtime/runtime.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int* argc, char*** argv);
int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*callback)(const uint8_t*, size_t));
__attribute__((weak)) extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];

enum {
  /// Caches fill up; what still grows after this many repeats of one input will not stop.
  kRepeats = 16,
  kRepeatsBeforeSearch = 2,
  kWorkPerInput = 1500,
  kCountersPerWork = 24,
  kStartSeconds = 30,
  /// An input that waits uses no CPU time, so the clock must end it.
  kClockSecondsPerCpuSecond = 20,
};

struct ProbeMemory* lorimer_memory;
volatile bool lorimer_inside;
static struct ProbeJob job;

void lorimer_fail(const char* kind, const char* what, const char* object) {
  lorimer_inside = false;
  dprintf(STDERR_FILENO, "\n==1==ERROR: Probe: %s %s%.80s\n", kind, what, object);
  __sanitizer_print_stack_trace();
  _exit(1);
}

static void on_exit_call(void) {
  if (lorimer_inside) lorimer_fail("exit", "called exit", "");
}

static void on_timer(int signal) {
  if (lorimer_inside)
    lorimer_fail("timeout", signal == SIGALRM ? "waited without end" : "ran without end", "");
}

static void set_timers(uint64_t cpu_seconds) {
  const struct itimerval timer = {.it_value.tv_sec = (time_t)cpu_seconds};
  setitimer(ITIMER_PROF, &timer, NULL);
  alarm(cpu_seconds * kClockSecondsPerCpuSecond);
}

static size_t counter_count(void) {
  return __stop___sancov_cntrs - __start___sancov_cntrs;
}

/// Runs the input that is in the state, from a block of its exact size.
static struct ProbeRun execute(void) {
  if (lseek(STDERR_FILENO, 0, SEEK_END) > 0 && ftruncate(STDERR_FILENO, 0) != 0) _exit(2);
  const size_t size = lorimer_memory->state.input_size;
  uint8_t* copy = malloc(size);
  memcpy(copy, lorimer_memory->input, size);
  lorimer_forget_calls();
  lorimer_reset_chance();
  lorimer_start_meter(job.work_limit);
  lorimer_inside = true;
  if ((size < job.trailer ? size : size - job.trailer) >= job.shortest_document)
    LLVMFuzzerTestOneInput(copy, size);
  lorimer_inside = false;
  struct ProbeRun run = {0};
  lorimer_stop_meter(&run);
  if (memcmp(copy, lorimer_memory->input, size) != 0) {
    lorimer_fail("overwrites-const-input", "changed the fuzzer's own copy of the input", "");
  }
  free(copy);
  lorimer_settle_holdings();
  lorimer_memory->state.work += run.work + kWorkPerInput + counter_count() / kCountersPerWork;
  return run;
}

/// What an input keeps once is lazy initialisation. What it keeps each time is a leak, or growth.
static void check_holdings(struct Holdings before) {
  for (int repeat = 0; !job.ignores_holdings; ++repeat) {
    const struct Holdings now = lorimer_holdings();
    const bool more_descriptors = (now.descriptors & ~before.descriptors) != 0;
    if (now.bytes <= before.bytes && !more_descriptors) return;
    if (repeat == kRepeatsBeforeSearch && __lsan_do_recoverable_leak_check() != 0) _exit(1);
    if (repeat == kRepeats - 1) lorimer_trace_holdings();
    if (repeat == kRepeats) {
      lorimer_memory->state.keeper = lorimer_keeper();
      lorimer_fail("growth", "each run of one input keeps more ",
                   more_descriptors ? "descriptors" : "memory");
    }
    before = now;
    set_timers(job.cpu_second_limit);
    lorimer_noting_holders = repeat == kRepeatsBeforeSearch - 1;
    if (lorimer_noting_holders) {
      memset(lorimer_memory->holdings, 0, sizeof lorimer_memory->holdings);
      lorimer_memory->state.holdings_lost = false;
    }
    execute();
    lorimer_noting_holders = false;
  }
}

/// Ends the process when the budget is spent. Returns what is held before the input runs.
static struct Holdings begin_input(const uint8_t* data, size_t size) {
  if (lorimer_memory->state.work >= job.budget ||
      (uint64_t)clock() / CLOCKS_PER_SEC >= job.cpu_second_budget) {
    lorimer_memory->state.finished = true;
    _exit(0);
  }
  lorimer_memory->state.input_size = size < kProbeInputSize ? size : kProbeInputSize;
  memcpy(lorimer_memory->input, data, lorimer_memory->state.input_size);
  lorimer_memory->state.executions++;
  set_timers(job.cpu_second_limit);
  return lorimer_holdings();
}

static uint32_t count_class(uint8_t hits) {
  return hits < 4 ? hits - 1 : hits < 8 ? 3 : hits < 16 ? 4 : hits < 32 ? 5 : hits < 128 ? 6 : 7;
}

static uint32_t collect_features(uint32_t* features) {
  const uint8_t* const counters = __start___sancov_cntrs;
  const size_t total = counter_count();
  uint32_t count = 0;
  for (size_t edge = 0; edge < total; ++edge) {
    uint64_t eight = 1;
    if (edge % 8 == 0 && edge + 8 <= total) __builtin_memcpy(&eight, counters + edge, 8);
    if (eight == 0) {
      edge += 7;
    } else if (counters[edge] != 0) {
      features[count++] = edge * kProbeCountClasses + count_class(counters[edge]);
    }
  }
  return count;
}

static void* map(int file, size_t size, int sharing) {
  void* memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing, file, 0);
  if (memory == MAP_FAILED) _exit(2);
  return memory;
}

void* lorimer_map_memory(size_t size) {
  return map(-1, size, MAP_PRIVATE | MAP_ANONYMOUS);
}

static void replay(const uint8_t* next, const uint8_t* end, int runs_file) {
  const size_t room = sizeof(struct ProbeRun) + (counter_count() + kProbeSites) * sizeof(uint32_t);
  struct ProbeRun* run = lorimer_map_memory(room);
  uint32_t* lists = (uint32_t*)(run + 1);
  for (uint32_t size = 0; next < end; next += size) {
    memcpy(&size, next, sizeof size);
    next += sizeof size;
    const struct Holdings before = begin_input(next, size);
    memset(__start___sancov_cntrs, 0, counter_count());
    *run = execute();
    run->features = collect_features(lists);
    run->sites = lorimer_executed_sites(lists + run->features);
    // A stream gets its buffer when it is first used.
    run->printed = __fbufsize(stdout) > 0;
    run->complained = lseek(STDERR_FILENO, 0, SEEK_END) > 0;
    check_holdings(before);
    if (write(runs_file, run, sizeof *run + (run->features + run->sites) * sizeof *lists) < 0) _exit(2);
  }
}

static void finish_fuzzing(void) {
  on_exit_call();
  lorimer_memory->state.finished = true;
  _exit(0);
}

static int fuzz_one(const uint8_t* data, size_t size) {
  // Registered after libFuzzer's own handler, so as to run before it.
  if (lorimer_memory->state.executions == 0) atexit(finish_fuzzing);
  const struct Holdings before = begin_input(data, size);
  execute();
  check_holdings(before);
  return 0;
}

int __wrap_main(int argc, char** argv) {
  const int state_file = open(PROBE_STATE_FILE, O_RDWR | O_CREAT | O_TRUNC, 0600);
  if (ftruncate(state_file, sizeof *lorimer_memory) != 0) return 2;
  lorimer_memory = map(state_file, sizeof *lorimer_memory, MAP_SHARED);
  const int job_file = open(PROBE_JOB_FILE, O_RDONLY);
  const size_t job_size = lseek(job_file, 0, SEEK_END);
  const uint8_t* job_bytes = map(job_file, job_size, MAP_PRIVATE);
  memcpy(&job, job_bytes, sizeof job);
  const int runs_file = open(PROBE_RUNS_FILE, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  dup2(open(PROBE_REPORT_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600), STDERR_FILENO);

  signal(SIGPROF, on_timer);
  signal(SIGALRM, on_timer);
  lorimer_memory->state.watched = lorimer_guard_system_calls();
  lorimer_tolerate_leaks(&job);
  lorimer_install_meter(argc > 1);
  if (argc > 1) return LLVMFuzzerRunDriver(&argc, &argv, fuzz_one);

  atexit(on_exit_call);
  set_timers(kStartSeconds);
  lorimer_inside = true;
  if (LLVMFuzzerInitialize != NULL) LLVMFuzzerInitialize(&argc, &argv);
  lorimer_inside = false;
  replay(job_bytes + sizeof job, job_bytes + job_size, runs_file);
  lorimer_memory->state.finished = true;
  _exit(0);
}
