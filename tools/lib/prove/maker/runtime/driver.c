// Calls a maker's two functions, where they can do nothing but compute.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "prove/maker/runtime/protocol.h"

size_t generate(uint8_t* out, size_t capacity, uint32_t seed);
__attribute__((weak)) size_t mutate(uint8_t* data, size_t size, size_t capacity, uint32_t seed);

enum { kJobs = 200, kResults = 201, kMostMemory = 1 << 30 };

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define ALLOW(value) \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define KILL BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)

static bool confine(void) {
  struct sock_filter rules[] = {LOAD(nr), ALLOW(SYS_brk), ALLOW(SYS_mmap), ALLOW(SYS_mremap),
                                ALLOW(SYS_munmap), ALLOW(SYS_getrandom), ALLOW(SYS_sysinfo),
                                ALLOW(SYS_exit_group),
                                // Reading and writing are for the driver's own two descriptors.
                                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 2, 0),
                                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_write, 1, 0), KILL, LOAD(args[0]),
                                ALLOW(kJobs), ALLOW(kResults), KILL};
  const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  return setrlimit(RLIMIT_CPU, &(struct rlimit){kMakerCpuSeconds, kMakerCpuSeconds + 1}) == 0 &&
         setrlimit(RLIMIT_AS, &(struct rlimit){kMostMemory, kMostMemory}) == 0 &&
         setrlimit(RLIMIT_FSIZE, &(struct rlimit){kMostMemory, kMostMemory}) == 0 &&
         setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

/// A page that faults follows it.
static uint8_t* fenced_room(void) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  const size_t pages = (kMakerCapacity + page - 1) / page * page;
  uint8_t* start = mmap(NULL, pages + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start + pages, page, PROT_NONE) != 0) return NULL;
  return start + pages - kMakerCapacity;
}

static bool receive(void* place, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(kJobs, (uint8_t*)place + done, size - done);
    if (count <= 0) return false;
    done += (size_t)count;
  }
  return true;
}

int main(void) {
  uint8_t* room = fenced_room();
  if (room == NULL || dup2(STDIN_FILENO, kJobs) < 0 || dup2(STDOUT_FILENO, kResults) < 0 || !confine())
    return EXIT_FAILURE;
  for (struct MakerJob job; receive(&job, sizeof job) && job.size <= kMakerCapacity;) {
    memset(room, 0, kMakerCapacity);
    if (!receive(room, job.size)) break;
    srand(job.seed);
    const size_t size = job.size > 0 && mutate != NULL ? mutate(room, job.size, kMakerCapacity, job.seed)
                                                       : generate(room, kMakerCapacity, job.seed);
    if (size > kMakerCapacity) return kMakerFlooded;
    const uint32_t stated = (uint32_t)size;
    if (write(kResults, &stated, sizeof stated) < 0 || write(kResults, room, size) < 0) return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
