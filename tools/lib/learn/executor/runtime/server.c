// The executor's main function. It never runs the project itself, so every fork starts alike.
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "learn/executor/runtime/runtime.h"

bool lorimer_guard_system_calls(void);

enum { kTicksPerSecond = 10, kIdleTicks = 2 * kTicksPerSecond, kSlowestWorkPerSecond = 25000000 };
/// Each size that the allocator has served makes every fork dearer, so only the commonest pay.
enum { kLargestWarmBlock = 128 };
static const int64_t kSecond = 1000000000;

const struct ExecutorJob* lorimer_job;
struct Progress* lorimer_progress;
static int jobs, runs;
static sigset_t child_ended;

void lorimer_quit(void) {
  for (;;) syscall(SYS_exit_group, 0);
}

static void* share(size_t size) {
  void* memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) lorimer_quit();
  return memory;
}

static void transfer(long call, int pipe, void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const long count = syscall(call, pipe, (char*)bytes + done, size - done);
    if (count <= 0) lorimer_quit();
    done += count;
  }
}

static int64_t cpu_time(pid_t child) {
  clockid_t clock = 0;
  struct timespec time = {0};
  if (clock_getcpuclockid(child, &clock) == 0) clock_gettime(clock, &time);
  return time.tv_sec * kSecond + time.tv_nsec;
}

/// Returns the fork's status. One that only gets little of the CPU is not taken for one that waits.
static int watch(pid_t child) {
  const int64_t cpu_limit = kSecond * (int64_t)(1 + lorimer_job->work_limit / kSlowestWorkPerSecond % 3600);
  const struct timespec tick = {.tv_nsec = kSecond / kTicksPerSecond};
  uint64_t execution = UINT64_MAX;
  int64_t started = 0, last = 0;
  int idle = 0, status = 0, warned = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (sigtimedwait(&child_ended, NULL, &tick) > 0) continue;
    const int64_t now = cpu_time(child);
    if (execution != lorimer_progress->executions) started = now;
    execution = lorimer_progress->executions;
    idle = now == last ? idle + 1 : 0;
    last = now;
    if (warned > 0) {
      if (++warned > kIdleTicks) kill(child, SIGKILL);
    } else if (idle >= kIdleTicks || now - started > cpu_limit) {
      kill(child, idle > 0 ? SIGALRM : SIGPROF);
      warned = 1;
    }
  }
  return warned > 0 ? W_EXITCODE(0, SIGALRM) : status;
}

static void name_silent_end(struct ExecutorFault* fault, int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  fault->cause = signal == 0         ? kCauseExit
                 : signal == SIGALRM ? kCauseHang
                 : signal == SIGSYS  ? kCauseSideEffect
                                     : kCauseWild;
  snprintf(fault->headline, sizeof fault->headline, "ended the process with %s %d",
           signal == 0 ? "status" : "signal", signal == 0 ? WEXITSTATUS(status) : signal);
}

static void do_job(void) {
  *lorimer_progress = (struct Progress){0};
  lorimer_open_run();
  while (!lorimer_job_is_done()) {
    // The guard lets such a fork through.
    const pid_t child = (pid_t)syscall(SYS_clone, SIGCHLD | CLONE_UNTRACED, 0L, 0L, 0L, 0L);
    if (child < 0) lorimer_quit();
    if (child == 0) {
      close(jobs);
      close(runs);
      sigprocmask(SIG_UNBLOCK, &child_ended, NULL);
      mprotect((void*)lorimer_job, kExecutorJobSize, PROT_READ);
      lorimer_run_inputs();
    }
    const int status = watch(child);
    if (lorimer_job_is_done()) break;
    if (!lorimer_run()->faulted) name_silent_end(&lorimer_run()->fault, status);
    lorimer_run()->faulted = true;
    lorimer_close_run();
  }
}

/// Does once what every fork would do on first use.
static void warm_up(void) {
  uint64_t place[2];
  lorimer_find_place(place);
  for (size_t size = 1; size <= kLargestWarmBlock; size += 16 + size / 8) {
    void* volatile block = malloc(size);
    free(block);
  }
}

int __wrap_main(void) {
  struct ExecutorJob* job = share(kExecutorJobSize);
  lorimer_job = job;
  lorimer_progress = share(2UL * kExecutorJobSize);
  jobs = open(EXECUTOR_JOBS, O_RDONLY);
  runs = open(EXECUTOR_RUNS, O_WRONLY);
  const int nothing = open("/dev/null", O_RDWR);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) dup2(nothing, stream);
  close(nothing);
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_ended, NULL);

  lorimer_guard_system_calls();
  lorimer_catch_faults();
  lorimer_install_ledger();
  lorimer_forget_edges();
  warm_up();
  uint64_t ready = 0;
  transfer(SYS_write, runs, &ready, sizeof ready);
  for (;;) {
    transfer(SYS_read, jobs, job, sizeof *job);
    transfer(SYS_read, jobs, job + 1, job->size - sizeof *job);
    do_job();
    transfer(SYS_write, runs, &lorimer_progress->size,
             sizeof lorimer_progress->size + lorimer_progress->size);
  }
}
