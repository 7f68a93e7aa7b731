// Watches system calls with seccomp. Unlike ptrace this leaves LeakSanitizer working, so every run is
// watched, and the signal arrives on the stack of the call that is to blame.
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "prove/trial/runtime/runtime.h"

#ifdef __x86_64__

/// In the sixth argument, which no watched call has, this lets the handler make the call after all.
enum { kPass = 0x4c6f7269, kWriting = O_WRONLY | O_RDWR | O_CREAT, kNoPath = -1 };

struct Rule {
  const char* deed;
  int number;
  /// Which argument names the file.
  int path;
};

static const struct Rule kRules[] = {
    {"wrote the file ", SYS_open, 0},          {"wrote the file ", SYS_openat, 1},
    {"wrote the file ", SYS_creat, 0},         {"cut the file ", SYS_truncate, 0},
    {"removed the file ", SYS_unlink, 0},      {"removed the file ", SYS_unlinkat, 1},
    {"renamed the file ", SYS_rename, 0},      {"renamed the file ", SYS_renameat, 1},
    {"renamed the file ", SYS_renameat2, 1},   {"changed the mode of ", SYS_chmod, 0},
    {"changed the mode of ", SYS_fchmodat, 1}, {"made the link ", SYS_link, 1},
    {"made the link ", SYS_linkat, 3},         {"made the link ", SYS_symlink, 1},
    {"made the link ", SYS_symlinkat, 2},      {"made the file ", SYS_mknodat, 1},
    {"made the folder ", SYS_mkdir, 0},        {"made the folder ", SYS_mkdirat, 1},
    {"removed the folder ", SYS_rmdir, 0},     {"started a process", SYS_clone, kNoPath},
    {"started a process", SYS_fork, kNoPath},  {"started a process", SYS_vfork, kNoPath},
    {"started the program ", SYS_execve, 0},   {"opened a socket", SYS_socket, kNoPath},
    {"slept", SYS_nanosleep, kNoPath},         {"slept", SYS_clock_nanosleep, kNoPath},
};
enum { kRuleCount = sizeof kRules / sizeof *kRules };

static bool starts_with(const char* text, const char* prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

/// Sinks, descriptors that are open already, and files without a name leave nothing behind.
static bool leaves_nothing(const char* path, long flags) {
  return (flags & O_TMPFILE) == O_TMPFILE || strcmp(path, "/dev/null") == 0 ||
         starts_with(path, "/dev/fd/") || starts_with(path, "/proc/self/fd/");
}

static void on_system_call(int signal, siginfo_t* info, void* context) {
  (void)signal;
  greg_t* registers = ((ucontext_t*)context)->uc_mcontext.gregs;
  const long arguments[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10],
                            registers[REG_R8]};
  const struct Rule* rule = kRules;
  while (rule->number != info->si_syscall) ++rule;
  const char* path = rule->path == kNoPath ? "" : (const char*)arguments[rule->path];  // NOLINT(*-int-to-ptr)
  if (path == NULL) path = "";
  const bool opens = rule->number == SYS_open || rule->number == SYS_openat;
  if (lorimer_inside && !(opens && leaves_nothing(path, arguments[rule->path + 1]))) {
    lorimer_fail("side-effect", rule->deed, path);
  }
  const int saved = errno;
  const long result = syscall(rule->number, arguments[0], arguments[1], arguments[2], arguments[3],
                              arguments[4], (long)kPass);
  registers[REG_RAX] = result < 0 ? -errno : result;
  errno = saved;
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF(test, value, then_skip, else_skip) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, then_skip, else_skip)
#define ANSWER(action) BPF_STMT(BPF_RET | BPF_K, action)
#define BY_FLAGS(number, argument, flags, if_set, if_clear) \
  IF(BPF_JEQ, number, 0, 4), LOAD(args[argument]), IF(BPF_JSET, flags, 0, 1), ANSWER(if_set), ANSWER(if_clear)

static const struct sock_filter kExceptions[] = {
    LOAD(args[5]),
    IF(BPF_JEQ, kPass, 0, 1),
    ANSWER(SECCOMP_RET_ALLOW),
    LOAD(nr),
    // clone3 hides its flags from the filter; the C library then uses clone.
    IF(BPF_JEQ, SYS_clone3, 0, 1),
    ANSWER(SECCOMP_RET_ERRNO | ENOSYS),
    // Threads, and LeakSanitizer's tracer.
    BY_FLAGS(SYS_clone, 0, CLONE_THREAD | CLONE_UNTRACED, SECCOMP_RET_ALLOW, SECCOMP_RET_TRAP),
    BY_FLAGS(SYS_open, 1, kWriting, SECCOMP_RET_TRAP, SECCOMP_RET_ALLOW),
    BY_FLAGS(SYS_openat, 2, kWriting, SECCOMP_RET_TRAP, SECCOMP_RET_ALLOW),
};
enum { kExceptionCount = sizeof kExceptions / sizeof *kExceptions };

bool lorimer_guard_system_calls(void) {
  struct sock_filter filter[kExceptionCount + kRuleCount + 2];
  memcpy(filter, kExceptions, sizeof kExceptions);
  struct sock_filter* next = filter + kExceptionCount;
  for (int i = 0; i < kRuleCount; ++i) {
    *next++ = (struct sock_filter)IF(BPF_JEQ, kRules[i].number, kRuleCount - i, 0);
  }
  *next++ = (struct sock_filter)ANSWER(SECCOMP_RET_ALLOW);
  *next++ = (struct sock_filter)ANSWER(SECCOMP_RET_TRAP);

  const struct sigaction action = {.sa_sigaction = on_system_call, .sa_flags = SA_SIGINFO | SA_NODEFER};
  sigaction(SIGSYS, &action, NULL);
  const struct sock_fprog program = {.len = next - filter, .filter = filter};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

#else

bool lorimer_guard_system_calls(void) {
  return false;
}

#endif

// These block every signal while they start the process, so the linker sends them here instead.
#define REFUSE(function)                                             \
  void __wrap_##function(void) {                                     \
    lorimer_fail("side-effect", "started a process by ", #function); \
  }

REFUSE(system)
REFUSE(popen)
REFUSE(posix_spawn)
REFUSE(posix_spawnp)
