// The same world for every run: clocks, files and temporary names. The linker sends the calls here.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "learn/traces/runtime/recorder.h"
#include "prove/trial/runtime/chance.h"

enum { kNameLetters = 6 };

const char* __asan_default_options(void) {
  return "detect_leaks=0:symbolize=0:malloc_context_size=0:quarantine_size_mb=16:detect_odr_violation=0:"
         "max_malloc_fill_size=262144:allocator_may_return_null=1:max_allocation_size_mb=1024:"
         "detect_stack_use_after_return=0";
}

clock_t __wrap_clock(void) {
  return lorimer_next_milliseconds() * (CLOCKS_PER_SEC / 1000);
}

int __wrap_clock_gettime(clockid_t clock, struct timespec* result) {
  (void)clock;
  const long now = lorimer_next_milliseconds();
  *result = (struct timespec){kLorimerEpoch + now / 1000, now % 1000 * 1000000};
  return 0;
}

int __wrap_gettimeofday(struct timeval* result, void* zone) {
  const long now = lorimer_next_milliseconds();
  if (zone != NULL) memset(zone, 0, sizeof(struct timezone));
  if (result != NULL) *result = (struct timeval){kLorimerEpoch + now / 1000, now % 1000 * 1000};
  return 0;
}

unsigned __wrap_sleep(unsigned seconds) {
  (void)seconds;
  lorimer_charge(kRecordWorkLimit / 100);
  return 0;
}

static char* fill_in(char* pattern) {
  const size_t size = strlen(pattern);
  for (size_t at = size < kNameLetters ? size : size - kNameLetters; at < size; ++at) {
    pattern[at] = (char)('a' + lorimer_next_chance() % 26);
  }
  return pattern;
}

int __wrap_mkstemp(char* pattern) {
  return open(fill_in(pattern), O_RDWR | O_CREAT | O_EXCL, 0600);
}

char* __wrap_mkdtemp(char* pattern) {
  return mkdir(fill_in(pattern), 0700) == 0 ? pattern : NULL;
}

char* __wrap_tmpnam(char* name) {
  static char own[L_tmpnam];
  return fill_in(strcpy(name == NULL ? own : name, "tmpXXXXXX"));
}

// A test's data is often named by a macro or a variable that only the project's own test run would set.
const char* lorimer_find_file(const char* path, char spare[kLongestPath]) {
  const char* const folder = getenv(RECORD_SPARES);
  if (path == NULL || folder == NULL) return path;
  const bool is_chance = strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0;
  if (!is_chance && (access(path, F_OK) == 0 || errno != ENOENT)) return path;
  const char* const slash = strrchr(path, '/');
  const char* const name = is_chance ? ".random" : slash == NULL ? path : slash + 1;
  snprintf(spare, kLongestPath, "%s/%s", folder, name);
  return name[0] != '\0' && access(spare, F_OK) == 0 ? spare : path;
}

FILE* __real_fopen(const char* path, const char* mode);
FILE* __wrap_fopen(const char* path, const char* mode) {
  char spare[kLongestPath];
  return __real_fopen(mode[0] == 'r' ? lorimer_find_file(path, spare) : path, mode);
}

int __real_open(const char* path, int flags, ...);
int __wrap_open(const char* path, int flags, int mode) {
  char spare[kLongestPath];
  return __real_open((flags & O_ACCMODE) == O_RDONLY ? lorimer_find_file(path, spare) : path, flags, mode);
}

/// A file that was made lately was made at the epoch.
static int settled(int outcome, struct stat* status) {
  if (outcome != 0) return outcome;
  struct timespec* const times[] = {&status->st_atim, &status->st_mtim, &status->st_ctim};
  for (int index = 0; index < 3; ++index) {
    if (times[index]->tv_sec > kLorimerEpoch) *times[index] = (struct timespec){kLorimerEpoch, 0};
  }
  return 0;
}

#define SETTLE(name, Subject)                               \
  int __real_##name(Subject subject, struct stat* status);  \
  int __wrap_##name(Subject subject, struct stat* status) { \
    return settled(__real_##name(subject, status), status); \
  }

SETTLE(stat, const char*)
SETTLE(lstat, const char*)
SETTLE(fstat, int)

#define LARGE(name) extern __typeof__(__wrap_##name) __wrap_##name##64 __attribute__((alias("__wrap_" #name)))
LARGE(fopen);
LARGE(open);
LARGE(mkstemp);
LARGE(stat);
LARGE(lstat);
LARGE(fstat);
