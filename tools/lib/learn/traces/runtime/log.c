// Each thread gathers its events, and appends them to the log when a call ends.
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "learn/traces/runtime/recorder.h"

enum { kBufferSize = 4 * kRecordLongestDocument, kHighDescriptor = 900 };

static int log_file = -1;
static __thread char* buffer;
static __thread size_t used;
static __thread int thread;

static void start_afresh(void) {
  used = 0;
  thread = gettid();
}

__attribute__((constructor(101))) static void open_log(void) {
  const char* const path = getenv(RECORD_LOG);
  const int file = path == NULL ? -1 : open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
  log_file = fcntl(file, F_DUPFD_CLOEXEC, kHighDescriptor);
  close(file);
  pthread_atfork(NULL, NULL, start_afresh);
}

void lorimer_flush(void) {
  if (used > 0 && write(log_file, buffer, used) < 0) lorimer_charge(kRecordWorkLimit);
  used = 0;
}

void lorimer_log(struct RecordEvent event, const void* bytes, size_t size) {
  if (buffer == NULL) {
    buffer = mmap(NULL, kBufferSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    start_afresh();
  }
  if (used + sizeof event + size > kBufferSize) lorimer_flush();
  event.level = lorimer_depth - 1;
  event.thread = thread;
  event.size = size;
  memcpy(buffer + used, &event, sizeof event);
  if (size > 0) memcpy(buffer + used + sizeof event, bytes, size);
  used += sizeof event + size;
  lorimer_charge(100);
}
