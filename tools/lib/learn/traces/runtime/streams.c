// Stands between the library and those callbacks that take a buffer and a count.
#include <errno.h>
#include <string.h>

#include "learn/traces/runtime/recorder.h"

enum { kTaps = 32, kStreams = 1024, kBytesOfOneThread = 4 << 20 };

#define PARAMETERS long a1, long a2, long a3, long a4, long a5, long a6, long a7, long a8
typedef long Callback(PARAMETERS);

static struct Tap {
  Callback* original;
  const struct LorimerSlot* slot;
} taps[kTaps];

/// Each time that a thread hands a callback over, its streams begin anew. Those of other threads go on.
static __thread int rounds[kTaps];

/// How much was kept of a stream.
static long* length_of(uint64_t stream) {
  static __thread struct {
    uint64_t stream;
    long length;
  } lengths[kStreams];
  const int index = stream % kStreams;
  if (lengths[index].stream != stream) lengths[index].length = 0;
  lengths[index].stream = stream;
  return &lengths[index].length;
}

static long pass(int index, const long* a) {
  static __thread char before[kRecordLongestDocument];
  static __thread long kept;
  const struct Tap* const tap = &taps[index];
  const struct LorimerStream shape = tap->slot->stream;
  const char* const bytes = (const char*)a[shape.buffer];
  const long item = shape.factor > 0 ? (int)a[shape.factor] : 1;
  const long asked = item * (int)a[shape.count];
  const uint64_t user = a[shape.user] == 0 ? 0 : lorimer_locate((void*)a[shape.user]).identity;
  struct RecordEvent event = {.what = kEventHanded, .identity = mix(mix(user, index), rounds[index])};
  long* const length = length_of(event.identity);
  long size = asked < kRecordLongestDocument - *length ? asked : kRecordLongestDocument - *length;
  if (size <= 0 || lorimer_depth == 0 || kept > kBytesOfOneThread || lorimer_room(bytes, size) < size)
    size = 0;
  if (size > 0) memcpy(before, bytes, size);

  const long result = tap->original(a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
  const int error = errno;
  if (size > 0 && lorimer_depth > 0 && lorimer_room(bytes, size) == size) {
    const long told = item * (int)result;
    long changed = size;
    while (changed > 0 && bytes[changed - 1] == before[changed - 1]) --changed;
    event.extent = told >= changed && told <= asked ? told : changed;
    if (changed > 0) event.what = kEventDelivered;
    if (changed > 0 && event.extent < size) size = event.extent;
    event.number = lorimer_function();
    lorimer_log(event, bytes, size);
    *length += size;
    kept += size;
  }
  errno = error;
  return result;
}

#define TAP(n)                                                            \
  static long tap##n(PARAMETERS) {                                        \
    return pass(0##n, (const long[]){0, a1, a2, a3, a4, a5, a6, a7, a8}); \
  }
#define NAME(n) tap##n,
#define EIGHT(each, n) each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7)
#define ALL(each) EIGHT(each, 0) EIGHT(each, 1) EIGHT(each, 2) EIGHT(each, 3)
ALL(TAP)

void lorimer_tap(const struct LorimerSlot* slot, void** at) {
  static Callback* const stand_ins[kTaps] = {ALL(NAME)};
  Callback* const callback = (Callback*)*at;
  if (lorimer_is_unset(at, sizeof *at) || lorimer_room(*at, 1) == 0) return;
  for (int index = 0; index < kTaps && callback != stand_ins[index]; ++index) {
    struct Tap* const tap = &taps[index];
    if (__sync_bool_compare_and_swap(&tap->original, NULL, callback)) tap->slot = slot;
    if (tap->original != callback || tap->slot != slot) continue;
    ++rounds[index];
    lorimer_overwrite(at, (void*)stand_ins[index]);
    return;
  }
}
