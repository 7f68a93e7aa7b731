// Turns signals, exits and ASan's errors into a fault. No report is printed, which would take much longer.
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

#include "learn/executor/runtime/runtime.h"

extern char etext[];

enum { kFirstPage = 4096, kStackSize = 64 << 20, kFramesSearched = 48, kChunkHeader = 16 };

volatile bool lorimer_inside;
static Word stack_top;

const char* __asan_default_options(void) {
  return "allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:detect_leaks=0:symbolize="
         "0:"
         "quarantine_size_mb=4:malloc_context_size=0:detect_odr_violation=0:detect_stack_use_after_return=0:"
         "allocator_release_to_os_interval_ms=-1:use_sigaltstack=0";
}

struct Search {
  uint64_t* place;
  int found;
  int frames;
};

static _Unwind_Reason_Code on_frame(struct _Unwind_Context* context, void* state) {
  struct Search* search = state;
  const Word address = _Unwind_GetIP(context);
  if (address > (Word)lorimer_project_code && address < (Word)etext) search->place[search->found++] = address;
  return search->found == 2 || ++search->frames == kFramesSearched ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void lorimer_find_place(uint64_t place[2]) {
  struct Search search = {.place = place};
  place[0] = place[1] = 0;
  _Unwind_Backtrace(on_frame, &search);
}

struct ExecutorFault* lorimer_begin_fault(enum ExecutorCause cause, const char* headline) {
  struct ExecutorRun* run = lorimer_run();
  // Looking into a fault may cause another.
  if (run->faulted) lorimer_quit();
  lorimer_inside = false;
  run->faulted = true;
  run->fault.cause = cause;
  run->fault.function = lorimer_scene.function;
  run->fault.in_program = lorimer_scene.current == kTheProgram;
  snprintf(run->fault.headline, sizeof run->fault.headline, "%s", headline);
  lorimer_seal_run();
  return &run->fault;
}

void lorimer_fault(enum ExecutorCause cause, const char* headline, Word address) {
  struct ExecutorFault* fault = lorimer_begin_fault(cause, headline);
  if (address >= kFirstPage) lorimer_describe_block(address, fault);
  // A large block is unmapped when it is freed.
  if (cause == kCauseWild && fault->releaser != kNobody) fault->cause = kCauseReleased;
  if (fault->cause != kCauseReleased) fault->releaser = kNobody;
  // Where a limit is met is chance.
  if (cause == kCauseHang || fault->in_program || strcmp(headline, "stack-overflow") == 0) lorimer_quit();
  uint64_t place[2];
  lorimer_find_place(place);
  fault->place[0] = place[0];
  lorimer_quit();
}

/// For the guard on system calls.
_Noreturn void lorimer_fail(const char* kind, const char* what, const char* object) {
  (void)kind;
  char headline[128];
  snprintf(headline, sizeof headline, "%s%.80s", what, object);
  lorimer_fault(kCauseSideEffect, headline, 0);
}

void __asan_on_error(void) {
  const char* kind = __asan_get_report_description();
  const Word address = (Word)__asan_get_report_address();
  if (strcmp(kind, "double-free") == 0) lorimer_fault(kCauseReleased, kind, address);
  if (strcmp(kind, "bad-free") == 0 || strstr(kind, "mismatch") != NULL)
    lorimer_fault(kCauseBadRelease, kind, lorimer_last_freed);
  if (__asan_get_report_access_size() == 0) lorimer_fault(kCauseOverrun, kind, address);
  // The margins of string literals are poisoned by hand.
  if (address - (Word)lorimer_job < kExecutorJobSize) kind = "global-buffer-overflow";
  char headline[128];
  snprintf(headline, sizeof headline, "%s (%s of size %zu)", kind,
           __asan_get_report_access_type() ? "WRITE" : "READ", __asan_get_report_access_size());
  lorimer_fault(address < kFirstPage                ? kCauseNull
                : strstr(kind, "use-after") != NULL ? kCauseReleased
                                                    : kCauseOverrun,
                headline, address);
}

static void on_signal(int signal, siginfo_t* info, void* context) {
  (void)context;
  if (signal == SIGALRM) lorimer_fault(kCauseHang, "waited without end", 0);
  if (signal == SIGPROF) lorimer_fault(kCauseHang, "ran without end", 0);
  if (signal == SIGABRT) lorimer_fault(kCauseAbort, "ABRT", 0);
  if (signal != SIGSEGV) lorimer_fault(kCauseWild, sigabbrev_np(signal), 0);
  // The kernel gives no address for a pointer that is not even well formed.
  if (info->si_code == SI_KERNEL) lorimer_fault(kCauseWild, "SEGV", 0);
  const Word address = (Word)info->si_addr;
  if (lorimer_last_freed != 0 && lorimer_last_freed - address - 1 < kChunkHeader)
    lorimer_fault(kCauseBadRelease, "bad-free", lorimer_last_freed);
  if (address < kFirstPage) lorimer_fault(kCauseNull, "SEGV on a null pointer", 0);
  if (stack_top - address < kStackSize) lorimer_fault(kCauseWild, "stack-overflow", 0);
  lorimer_fault(kCauseWild, "SEGV", address);
}

static void on_exit_call(void) {
  if (lorimer_inside) lorimer_fault(kCauseExit, "called exit", 0);
}

void lorimer_terminate(void) {
  lorimer_fault(kCauseThrow, "an unexpected exception", 0);
}

void __wrap__exit(int status) {
  (void)status;
  on_exit_call();
  lorimer_quit();
}

void lorimer_catch_faults(void) {
  static char room[1 << 17];
  static const int kSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM, SIGPROF};
  stack_top = (Word)__builtin_frame_address(0);
  sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
  const struct sigaction action = {.sa_sigaction = on_signal,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  for (size_t i = 0; i < sizeof kSignals / sizeof *kSignals; ++i) sigaction(kSignals[i], &action, NULL);
  atexit(on_exit_call);
}
