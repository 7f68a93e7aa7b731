// Ends a run by its counted work, so that it ends at the same point on any machine.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "learn/traces/runtime/recorder.h"

enum {
  kGlanceNanoseconds = 10000000,
  kGlancesWhenStopping = 3,
  kGlancesWhenIdle = 100,
  kThreadsWatched = 64
};

__thread long lorimer_work;
static volatile bool stopping;
static long watched_process;

/// In a namespace of their own, the threads' numbers follow that of the process.
static bool others_sleep(void) {
  for (long thread = watched_process; thread < watched_process + kThreadsWatched; ++thread) {
    char text[128];
    snprintf(text, sizeof text, "/proc/self/task/%ld/stat", thread);
    const int file = thread == gettid() ? -1 : (int)syscall(SYS_openat, AT_FDCWD, text, O_RDONLY);
    if (file < 0) continue;
    const long size = read(file, text, sizeof text - 1);
    close(file);
    text[size < 0 ? 0 : size] = '\0';
    if (strstr(text, ") R") != NULL || strstr(text, ") D") != NULL) return false;
  }
  return true;
}

/// When one thread has used up its work, the others go on until they have too, or wait for it.
static void* watch(void* unused) {
  // Descriptors of its own, so that the client's keep their numbers.
  syscall(SYS_close_range, 0, ~0U, CLOSE_RANGE_UNSHARE);
  for (int idle = 0; idle < (stopping ? kGlancesWhenStopping : kGlancesWhenIdle);) {
    syscall(SYS_nanosleep, &(struct timespec){0, kGlanceNanoseconds}, NULL);
    idle = others_sleep() ? idle + 1 : 0;
  }
  _exit(stopping ? kRecordOutOfWork : kRecordIdle);
  return unused;
}

__attribute__((constructor(102))) static void start_watching(void) {
  setrlimit(RLIMIT_CPU, &(struct rlimit){4, 4});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){32 << 20, 32 << 20});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(SIGXFSZ, SIG_IGN);
  watched_process = syscall(SYS_getpid);
  pthread_t watcher;
  pthread_create(&watcher, NULL, watch, NULL);
}

void lorimer_stop(void) {
  lorimer_flush();
  if (syscall(SYS_getpid) != watched_process) _exit(kRecordOutOfWork);
  stopping = true;
  for (;;) pause();
}

/// The result of setjmp is compared at once, so this is also where a jump out of a call shows.
#define METER(callback, Left, Right)                                        \
  void __sanitizer_cov_trace_##callback(Left left, Right right) {           \
    (void)left, (void)right;                                                \
    const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);          \
    if (lorimer_depth > 0 && frame >= lorimer_frame) lorimer_unwind(frame); \
    if (++lorimer_work > kRecordWorkLimit) lorimer_stop();                  \
  }

METER(cmp1, uint8_t, uint8_t)
METER(cmp2, uint16_t, uint16_t)
METER(cmp4, uint32_t, uint32_t)
METER(cmp8, uint64_t, uint64_t)
METER(const_cmp1, uint8_t, uint8_t)
METER(const_cmp2, uint16_t, uint16_t)
METER(const_cmp4, uint32_t, uint32_t)
METER(const_cmp8, uint64_t, uint64_t)
METER(switch, uint64_t, const uint64_t*)
