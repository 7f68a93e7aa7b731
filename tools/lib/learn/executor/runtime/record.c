// Writes down what each input did, where the server can read it.
#include <fcntl.h>
#include <sanitizer/allocator_interface.h>
#include <string.h>
#include <unistd.h>

#include "learn/executor/runtime/runtime.h"

__attribute__((weak)) extern uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
// In step with the counters. The lowest flag marks the start of a function.
__attribute__((weak)) extern const struct { uintptr_t address, flags; } __start___sancov_pcs[];

enum {
  kRooms = 4096,
  kFiles = 16,
  kLongestOutput = 1 << 16,
  /// What ASan fills new blocks with.
  kUnwritten = 0xbe,
  /// Above the descriptors that are watched for leaks.
  kFirstSpareDescriptor = 256,
  kWorkPerInput = 1500,
};

static bool sealed;
static struct Room {
  const uint8_t* start;
  size_t size;
} rooms[kRooms];
static int files[kFiles];
static size_t room_count, file_count, taken_size;
static uint8_t taken[kLongestOutput + 1];

struct ExecutorRun* lorimer_run(void) {
  return (struct ExecutorRun*)(lorimer_progress->runs + lorimer_progress->size);
}

static void* extend(size_t size) {
  struct ExecutorRun* run = lorimer_run();
  run->size += size;
  return (char*)run + run->size - size;
}

void lorimer_open_run(void) {
  *lorimer_run() =
      (struct ExecutorRun){.size = sizeof(struct ExecutorRun),
                           .fault = {.function = kNobody, .releaser = kNobody, .giver = kNobody}};
  sealed = false;
  room_count = file_count = taken_size = 0;
}

void lorimer_close_run(void) {
  const struct ExecutorRun* run = lorimer_run();
  lorimer_progress->work += run->work + kWorkPerInput;
  lorimer_progress->faults += run->faulted;
  lorimer_progress->inputs++;
  lorimer_progress->size += (run->size + 7) / 8 * 8;
  lorimer_open_run();
}

bool lorimer_job_is_done(void) {
  const struct Progress* done = lorimer_progress;
  if (done->inputs == lorimer_job->inputs.count || done->size > kExecutorJobSize) return true;
  return done->inputs > 0 && (done->work >= lorimer_job->budget ||
                              (done->faults > 0 && done->faults >= lorimer_job->fault_limit));
}

enum { kFunctionsRemembered = 1024 };

struct ExecutorCall* lorimer_log_call(int function) {
  if (sealed) return NULL;
  // A long loop must not hide what follows it.
  static int latest[kFunctionsRemembered];
  const uint32_t calls = lorimer_run()->calls;
  int* const last = &latest[(unsigned)function % kFunctionsRemembered];
  struct ExecutorCall* const log = (struct ExecutorCall*)(lorimer_run() + 1);
  const bool is_repeated = function != kNobody && (uint32_t)*last < calls && log[*last].function == function;
  if (!is_repeated || calls < kExecutorCalls) {
    if (calls == 2 * kExecutorCalls) return NULL;
    *last = (int)lorimer_run()->calls++;
    extend(sizeof *log);
  }
  log[*last] = (struct ExecutorCall){.function = function};
  return &log[*last];
}

void lorimer_accept(void) {
  if (!sealed) lorimer_run()->accepted = true;
}

// The generated code tells these what fuzz_note, fuzz_room, fuzz_new_file and fuzz_take do.

void lorimer_watch_number(int64_t value) {
  struct ExecutorCall* note = lorimer_log_call(kNobody);
  if (note != NULL) note->result = value;
}

void* lorimer_watch_room(void* room, size_t size) {
  if (room != NULL) memset(room, kUnwritten, size);
  if (!sealed && room_count < kRooms) rooms[room_count++] = (struct Room){room, size};
  return room;
}

int lorimer_watch_file(int file) {
  // The project may close its own descriptor.
  if (!sealed && lorimer_job->keep_outputs && file_count < kFiles)
    files[file_count++] = fcntl(file, F_DUPFD, kFirstSpareDescriptor);
  return file;
}

void lorimer_watch_bytes(const void* data, size_t size) {
  if (sealed || !lorimer_job->keep_outputs || data == NULL) return;
  if (size > sizeof taken - taken_size) size = sizeof taken - taken_size;
  memcpy(taken + taken_size, data, size);
  taken_size += size;
}

/// Writes only to the counters that are set, since a fork pays for each page that it changes.
static void clear_edges(bool record) {
  uint8_t* const counters = __start___sancov_cntrs;
  const size_t total = __stop___sancov_cntrs - counters;
  for (uint32_t edge = 0; edge < total; ++edge) {
    uint64_t eight = 1;
    if (edge % 8 == 0 && edge + 8 <= total) __builtin_memcpy(&eight, counters + edge, 8);
    if (eight == 0) edge += 7;
    if (eight == 0 || counters[edge] == 0) continue;
    counters[edge] = 0;
    if (!record) continue;
    const uint32_t number = edge << 1 | (__start___sancov_pcs[edge].flags & 1);
    __builtin_memcpy(extend(sizeof number), &number, sizeof number);
    lorimer_run()->edges++;
  }
}

void lorimer_forget_edges(void) {
  clear_edges(false);
}

static size_t written_in(struct Room room) {
  if (!__sanitizer_get_ownership(room.start)) return 0;
  size_t size = room.size;
  for (uint64_t eight = 0; size >= 8; size -= 8) {
    __builtin_memcpy(&eight, room.start + size - 8, 8);
    if (eight != kUnwritten * UINT64_C(0x0101010101010101)) break;
  }
  while (size > 0 && room.start[size - 1] == kUnwritten) --size;
  return size;
}

static void add_output(const void* data, size_t size) {
  if (size == 0 || size > kLongestOutput) return;
  const uint32_t length = size;
  __builtin_memcpy(extend(sizeof length), &length, sizeof length);
  memcpy(extend(size), data, size);
  lorimer_run()->outputs++;
}

static void add_outputs(void) {
  static uint8_t content[kLongestOutput + 1];
  for (size_t i = 0; i < room_count; ++i) add_output(rooms[i].start, rooms[i].size);
  for (size_t i = 0; i < file_count; ++i) {
    add_output(content, pread(files[i], content, sizeof content, 0));
    close(files[i]);
  }
  add_output(taken, taken_size);
}

void lorimer_seal_run(void) {
  if (sealed) return;
  sealed = true;
  struct ExecutorRun* run = lorimer_run();
  run->work = lorimer_work;
  run->compared = lorimer_compared;
  clear_edges(true);
  for (size_t i = 0; i < room_count; ++i) {
    const int64_t written = (int64_t)(rooms[i].size = written_in(rooms[i]));
    __builtin_memcpy(extend(sizeof written), &written, sizeof written);
    run->rooms++;
  }
  if (lorimer_job->keep_outputs) add_outputs();
}
