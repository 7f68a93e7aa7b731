// The beginning and the end of each call that the client makes.
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "learn/traces/runtime/recorder.h"

enum {
  kLevels = 2,
  kMostArguments = 20,
  kLargestStructure = 2048,
  kDigestedBytes = 256,
  kMostWatched = 64,
  kFramesOfSite = 8,
  kSites = 1 << 12,
  /// After so many calls from one site, it is logged only when its result changes sign.
  kCallsOfSite = 200,
  kDocumentsOfSite = 48,
};

extern const char __executable_start[], etext[];

struct Site {
  uint64_t hash;
  int calls;
  int sign;
};

static __thread struct Call {
  int function;
  const struct LorimerSlot* slots;
  int count;
  void** arguments;
  uintptr_t frame;
  struct Site* site;
  bool muted;
  /// What each argument pointed to when the call began.
  char before[kMostArguments][kLargestStructure];
  long before_size[kMostArguments];
  uint64_t digests[kMostArguments];
  struct Place watched[kMostWatched];
  int watched_count;
} calls[kLevels];

__thread int lorimer_depth;
__thread uintptr_t lorimer_frame;

static bool is_client(uintptr_t code) {
  return code >= (uintptr_t)__executable_start && code < (uintptr_t)lorimer_end_of_client;
}

static uintptr_t top_of_stack(void) {
  static __thread uintptr_t top;
  pthread_attr_t attributes;
  if (top == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* bottom = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    top = (uintptr_t)bottom + size;
  }
  return top;
}

/// The callers count too, or a helper that is called twice would look like a loop.
static struct Site* site_of(const uintptr_t* frame) {
  static __thread struct Site sites[kSites];
  const uintptr_t top = top_of_stack();
  uint64_t hash = 0;
  for (int step = 0; step < kFramesOfSite && is_client(frame[1]); ++step) {
    hash = mix(hash, frame[1] - (uintptr_t)__executable_start);
    if (frame[0] <= (uintptr_t)frame || frame[0] > top - 16 || top - (uintptr_t)frame > (64 << 20)) break;
    frame = (const uintptr_t*)frame[0];
  }
  struct Site* const site = &sites[hash % kSites];
  if (site->hash != hash) *site = (struct Site){.hash = hash};
  return site;
}

static void describe(struct Call* call, struct RecordEvent event, const struct LorimerSlot* slot,
                     const void* at) {
  const struct Place place = lorimer_describe(event, slot, at);
  const bool early = event.what == kEventArgument || event.what == kEventBefore;
  if (early && place.block != NULL && call->watched_count < kMostWatched && !lorimer_is_freed(&place)) {
    call->watched[call->watched_count++] = place;
  }
}

/// Where the value's parts lie, and how many bytes of them can be read.
static char* body_of(const struct LorimerSlot* slot, void* at, long* size) {
  *size = 0;
  if (slot->parts == NULL) return NULL;
  const bool pointer = slot->type_class == kPointerClass;
  long wanted = 0;
  for (const struct LorimerSlot* part = slot->parts; part->name != NULL; ++part) {
    if (part->offset + part->size > wanted) wanted = part->offset + part->size;
  }
  if (wanted > kLargestStructure) wanted = kLargestStructure;
  *size = pointer ? lorimer_room(*(void**)at, wanted) : wanted;
  return pointer ? *(char**)at : at;
}

static bool is_scalar_within(const struct LorimerSlot* part, long size) {
  return part->type_class >= kIntegerClass && part->type_class <= kPointerClass &&
         part->offset + part->size <= size;
}

static bool is_set(const struct LorimerSlot* part, const char* at) {
  return lorimer_number(part, at) != 0 && !lorimer_is_unset(at, part->size);
}

static void log_parts_before(struct Call* call, int owner) {
  const struct LorimerSlot* const parts = call->slots[owner].parts;
  long size = 0;
  char* const body = body_of(&call->slots[owner], call->arguments[owner], &size);
  for (int index = 0; size > 0 && parts[index].name != NULL; ++index) {
    const struct LorimerSlot* const part = &parts[index];
    if (!is_scalar_within(part, size) || !is_set(part, body + part->offset)) continue;
    describe(call, (struct RecordEvent){.what = kEventBefore, .owner = owner}, part, body + part->offset);
    if (call->site->calls <= kDocumentsOfSite) lorimer_keep_input((struct Among){parts, index, NULL, body});
    if (part->stream.buffer > 0) lorimer_tap(part, (void**)(body + part->offset));
  }
  if (size > 0) memcpy(call->before[owner], body, size);
  call->before_size[owner] = size;
}

/// One wrapper serves one function: an object with another in that field stays as it is.
static void wrap_methods(const struct LorimerSlot* slot, void* at) {
  long size = 0;
  char* const body = body_of(slot, at, &size);
  for (const struct LorimerSlot* part = slot->parts; size > 0 && part->name != NULL; ++part) {
    if (!is_scalar_within(part, size)) continue;
    void** const field = (void**)(body + part->offset);
    if (part->name[0] == '*' && part->parts != NULL) wrap_methods(part, field);
    if (part->wrapper == NULL || *field == part->wrapper) continue;
    if ((char*)*field < (char*)lorimer_end_of_client || (char*)*field >= etext) continue;
    __sync_bool_compare_and_swap(part->original, NULL, *field);
    if (*part->original == *field) lorimer_overwrite(field, part->wrapper);
  }
}

static void log_parts_after(struct Call* call, int owner, void* at) {
  const struct LorimerSlot* const slot = &call->slots[owner];
  const long known = owner < call->count ? call->before_size[owner] : 0;
  long size = 0;
  char* const body = body_of(slot, at, &size);
  for (const struct LorimerSlot* part = slot->parts; size > 0 && part->name != NULL; ++part) {
    if (!is_scalar_within(part, size) || lorimer_is_unset(body + part->offset, part->size)) continue;
    const long now = lorimer_number(part, body + part->offset);
    const long then =
        is_scalar_within(part, known) ? lorimer_number(part, call->before[owner] + part->offset) : 0;
    if (now == then) continue;
    describe(call, (struct RecordEvent){.what = kEventAfter, .owner = owner}, part, body + part->offset);
    // A cursor has moved over what was written.
    const bool cursor = part->traits & kLorimerWritable && then != 0 && call->site->calls <= kDocumentsOfSite;
    if (cursor) lorimer_keep_written((void*)then, now - then);
  }
}

/// Of the first bytes of a writable buffer, to tell whether a call changed it.
static uint64_t digest_of(const struct LorimerSlot* slot, const void* at) {
  if (!(slot->traits & kLorimerWritable)) return 0;
  const char* const bytes = *(char* const*)at;
  uint64_t digest = 0;
  for (long left = lorimer_room(bytes, kDigestedBytes); left > 0; --left)
    digest = mix(digest, bytes[left - 1]);
  return digest;
}

static void log_beginning(struct Call* call) {
  lorimer_log(
      (struct RecordEvent){.what = kEventEnter, .number = call->function, .identity = call->site->hash}, "",
      0);
  for (int index = 0; index < call->count; ++index) {
    describe(call, (struct RecordEvent){.what = kEventArgument}, &call->slots[index], call->arguments[index]);
    if (call->muted) continue;
    if (call->site->calls <= kDocumentsOfSite)
      lorimer_keep_input((struct Among){call->slots, index, call->arguments, NULL});
    call->digests[index] = digest_of(&call->slots[index], call->arguments[index]);
    log_parts_before(call, index);
  }
}

static void log_end(struct Call* call, long result) {
  const int count = call->count;
  describe(call, (struct RecordEvent){.what = kEventResult}, &call->slots[count], call->arguments[count]);
  for (int index = 0; index <= count && !call->muted; ++index) {
    log_parts_after(call, index, call->arguments[index]);
    const bool unchanged = index < count && call->slots[index].traits & kLorimerWritable &&
                           call->digests[index] == digest_of(&call->slots[index], call->arguments[index]);
    if (unchanged || call->site->calls > kDocumentsOfSite) continue;
    lorimer_keep_output((struct Among){call->slots, index, call->arguments, NULL}, result);
  }
  for (int index = 0; index < call->watched_count; ++index) {
    if (!lorimer_is_freed(&call->watched[index])) continue;
    lorimer_log((struct RecordEvent){.what = kEventReleased, .identity = call->watched[index].identity}, "",
                0);
  }
  lorimer_charge(500);
  lorimer_log((struct RecordEvent){.what = kEventLeave, .number = lorimer_work}, "", 0);
}

int lorimer_function(void) {
  return calls[lorimer_depth - 1].function;
}

static void pop(void) {
  lorimer_flush();
  if (--lorimer_depth > 0) lorimer_frame = calls[lorimer_depth - 1].frame;
}

void lorimer_unwind(uintptr_t frame) {
  while (lorimer_depth > 0 && frame >= lorimer_frame) {
    lorimer_log((struct RecordEvent){.what = kEventJump}, "", 0);
    pop();
  }
}

int lorimer_enter(int function, const struct LorimerSlot* slots, int count, void** arguments, void* frame) {
  if (!is_client(((uintptr_t*)frame)[1])) return false;
  lorimer_unwind((uintptr_t)frame);
  if (lorimer_work > kRecordWorkLimit) lorimer_stop();
  if (lorimer_depth == kLevels || count > kMostArguments) return false;
  const int error = errno;
  struct Call* const call = &calls[lorimer_depth];
  call->function = function;
  call->slots = slots;
  call->count = count;
  call->arguments = arguments;
  call->site = site_of(frame);
  call->muted = ++call->site->calls > kCallsOfSite;
  call->watched_count = 0;
  lorimer_frame = call->frame = (uintptr_t)frame;
  ++lorimer_depth;
  lorimer_charge(20);
  if (!call->muted) log_beginning(call);
  for (int index = 0; index < count; ++index) {
    if (slots[index].stream.buffer > 0) lorimer_tap(&slots[index], arguments[index]);
  }
  errno = error;
  return true;
}

void lorimer_leave(void* result, void* frame) {
  lorimer_unwind((uintptr_t)frame - 1);
  if (lorimer_depth == 0 || lorimer_frame != (uintptr_t)frame) return;
  const int error = errno;
  struct Call* const call = &calls[lorimer_depth - 1];
  const struct LorimerSlot* const slot = &call->slots[call->count];
  call->arguments[call->count] = result;
  const long number = is_scalar_within(slot, sizeof(long)) ? lorimer_number(slot, result) : 0;
  const int sign = (number > 0) - (number < 0);
  if (call->muted && sign != call->site->sign) log_beginning(call);
  if (!call->muted || sign != call->site->sign) log_end(call, slot->type_class == kPointerClass ? 0 : number);
  call->site->sign = sign;
  for (int index = 0; index <= call->count && !call->muted; ++index) {
    wrap_methods(&call->slots[index], call->arguments[index]);
  }
  pop();
  errno = error;
}
