// What the process holds between inputs, and which of the harness's calls took it.
#include <poll.h>
#include <sanitizer/allocator_interface.h>

#include "prove/trial/runtime/runtime.h"

enum { kWatchedDescriptors = 48, kTracedBlocks = 1 << 14 };

struct Taken {
  const volatile void* block;
  uint32_t site;
};

static int64_t excused_bytes;
static bool tracing;
static struct Taken blocks[kTracedBlocks];
static size_t block_count;
static uint64_t descriptors;
static uint32_t opened_by[kWatchedDescriptors];

struct Holdings lorimer_holdings(void) {
  struct pollfd all[kWatchedDescriptors];
  for (int i = 0; i < kWatchedDescriptors; ++i) all[i] = (struct pollfd){.fd = i};
  poll(all, kWatchedDescriptors, 0);
  struct Holdings held = {.bytes = (int64_t)__sanitizer_get_current_allocated_bytes() - excused_bytes};
  for (int i = 0; i < kWatchedDescriptors; ++i) {
    if ((all[i].revents & POLLNVAL) == 0) held.descriptors |= UINT64_C(1) << i;
  }
  return held;
}

void lorimer_settle_holdings(void) {
  excused_bytes += (int64_t)lorimer_excuse_leaks();
}

void lorimer_trace_holdings(void) {
  tracing = true;
  descriptors = lorimer_holdings().descriptors;
}

void lorimer_note_block(const volatile void* block) {
  const uint32_t calls = lorimer_memory->state.calls;
  if (!tracing || calls == 0) return;
  blocks[block_count++ % kTracedBlocks] =
      (struct Taken){block, lorimer_memory->log[(calls - 1) % kProbeLogLength].site};
}

void lorimer_note_descriptors(uint32_t site) {
  if (!tracing) return;
  const uint64_t now = lorimer_holdings().descriptors;
  for (int i = 0; i < kWatchedDescriptors; ++i) {
    if ((now & ~descriptors) >> i & 1) opened_by[i] = site + 1;
  }
  descriptors = now;
}

int lorimer_keeper(void) {
  for (int i = 0; i < kWatchedDescriptors; ++i) {
    if ((descriptors >> i & 1) && opened_by[i] != 0) return (int)opened_by[i] - 1;
  }
  for (size_t i = 0; i < block_count && i < kTracedBlocks; ++i) {
    if (__sanitizer_get_ownership(blocks[i].block)) return (int)blocks[i].site;
  }
  return -1;
}
