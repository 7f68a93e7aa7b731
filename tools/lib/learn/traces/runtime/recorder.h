// What the parts of the recorder share. It is linked into each client, and is not instrumented.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "learn/traces/runtime/protocol.h"
#include "learn/traces/runtime/slots.h"

enum { kIntegerClass = 1, kBoolClass = 4, kPointerClass = 5, kRecordClass = 12, kLongestPath = 1024 };

/// Where a pointer leads.
struct Place {
  enum RecordKind kind;
  uint64_t identity;
  long extent;
  /// Of the heap.
  void* block;
  uint32_t serial;
};

static inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ (hash >> 29);
}

// calls.c
/// How many recorded calls this thread is in.
extern __thread int lorimer_depth;
/// The stack frame of the innermost one.
extern __thread uintptr_t lorimer_frame;
/// Its function.
int lorimer_function(void);
/// Ends the calls that a jump to `frame` has left.
void lorimer_unwind(uintptr_t frame);

// log.c
void lorimer_log(struct RecordEvent event, const void* bytes, size_t size);
void lorimer_flush(void);

// memory.c
struct Place lorimer_locate(const void* pointer);
bool lorimer_is_freed(const struct Place* place);
/// How many of the `wanted` bytes can be read.
long lorimer_room(const void* pointer, long wanted);
bool lorimer_is_address(uint64_t number);
/// Whether the bytes are still as the compiler or the allocator filled them.
bool lorimer_is_unset(const void* bytes, long size);
void lorimer_overwrite(void** pointer, void* value);

// meter.c
extern __thread long lorimer_work;
void lorimer_stop(void);
/// The thread stops at its next comparison or call once its work is used up.
static inline void lorimer_charge(long work) {
  lorimer_work += work;
}

// values.c
long lorimer_number(const struct LorimerSlot* slot, const void* at);
/// Logs the value at `at` as the event says.
struct Place lorimer_describe(struct RecordEvent event, const struct LorimerSlot* slot, const void* at);

// documents.c
/// A value among its neighbours, one of which may be its length: a call's arguments, or a structure's fields.
struct Among {
  const struct LorimerSlot* slots;
  int index;
  /// The addresses of the arguments, or else that of the structure.
  void** arguments;
  const char* structure;
};
void lorimer_keep_input(struct Among value);
/// `result` is the call's, if that is a number.
void lorimer_keep_output(struct Among value, long result);
void lorimer_keep_written(const void* bytes, long size);

// streams.c
/// Puts a function that logs the bytes in the place of the callback at `at`.
void lorimer_tap(const struct LorimerSlot* slot, void** at);

// world.c
/// The path, or that of a file that stands in for it, in `spare`.
const char* lorimer_find_file(const char* path, char spare[kLongestPath]);
