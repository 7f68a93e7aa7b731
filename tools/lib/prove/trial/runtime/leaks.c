// Leaks: who may hold the memory, and which of it is known to be lost by the project.
#include <link.h>
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
#include <string.h>

#include "prove/trial/runtime/runtime.h"

enum { kMostBlocks = 1 << 16, kLongestScan = 1 << 16, kSlotsTried = 16, kFramesAsked = 8 };

// NOLINTBEGIN(*-int-to-ptr)
extern char __executable_start[], etext[];

static const struct ProbeJob* job;
static uintptr_t load_address;
/// This input's blocks. They are listed outside the memory that LeakSanitizer searches for pointers.
static uintptr_t* blocks;
static size_t block_count;
static uintptr_t* pending;
static bool excused[kMostBlocks];

static void note_holding(uint64_t heap_holder, uint64_t pointer) {
  for (uint64_t step = 0; step < kSlotsTried; ++step) {
    struct ProbeHolding* slot = &lorimer_memory->holdings[(pointer / 16 + step) % kProbeHoldings];
    if (slot->pointer != 0 && (slot->pointer != pointer || slot->heap_holder != heap_holder)) continue;
    *slot = (struct ProbeHolding){heap_holder, pointer};
    return;
  }
  lorimer_memory->state.holdings_lost = true;
}

void lorimer_note_holder(uint64_t address) {
  char name[2];
  void* start = NULL;
  size_t size = 0;
  const bool on_heap =
      strcmp(__asan_locate_address((void*)address, name, sizeof name, &start, &size), "heap") == 0;
  for (size_t at = 0; at + sizeof(uint64_t) <= size && at < kLongestScan; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    __builtin_memcpy(&word, (const char*)start + at, sizeof word);
    if (lorimer_may_be_mapped(word)) note_holding(on_heap ? (uint64_t)start : 0, word);
  }
}

static int note_load_address(struct dl_phdr_info* executable, size_t size, void* unused) {
  (void)size;
  (void)unused;
  load_address = executable->dlpi_addr;
  return 1;
}

void lorimer_tolerate_leaks(const struct ProbeJob* given) {
  job = given;
  if (job->tolerated_count == 0) return;
  dl_iterate_phdr(note_load_address, NULL);
  blocks = lorimer_map_memory(kMostBlocks * sizeof *blocks);
  pending = lorimer_map_memory(kMostBlocks * sizeof *pending);
}

static void forget_released_blocks(void) {
  size_t kept = 0;
  for (size_t i = 0; i < block_count; ++i) {
    if (__sanitizer_get_ownership((void*)blocks[i])) blocks[kept++] = blocks[i];
  }
  block_count = kept;
}

void lorimer_list_block(const volatile void* block) {
  static unsigned unlisted;
  if (blocks == NULL) return;
  if (block_count == kMostBlocks && unlisted++ % kMostBlocks == 0) forget_released_blocks();
  const size_t place = block_count;
  if (place >= kMostBlocks) return;
  unlisted = 0;
  blocks[place] = (uintptr_t)block;
  block_count = place + 1;
}

static bool is_from_tolerated_place(uintptr_t block) {
  void* frames[kFramesAsked];
  int thread = 0;
  const size_t depth = __asan_get_alloc_stack((void*)block, frames, kFramesAsked, &thread);
  struct ProbePlace place = {{0}};
  for (size_t i = 0, kept = 0; i < depth && kept < kProbePlaceDepth; ++i) {
    if ((char*)frames[i] >= __executable_start && (char*)frames[i] < etext)
      place.frames[kept++] = (uintptr_t)frames[i] - load_address;
  }
  for (uint32_t i = 0; i < job->tolerated_count; ++i) {
    if (memcmp(&place, &job->tolerated[i], sizeof place) == 0) return true;
  }
  return false;
}

/// A place that loses its memory on one path may hand it out on another. Then the harness must release it.
static bool was_handed_out(uintptr_t block) {
  for (uint32_t i = 0; i < lorimer_memory->state.calls && i < kProbeLogLength; ++i) {
    const struct ProbeCall* call = &lorimer_memory->log[i];
    if (call->result == block) return true;
    for (int j = 0; j < kProbeArguments; ++j) {
      if (call->arguments[j].filled == block) return true;
    }
  }
  return false;
}

static int by_address(const void* left, const void* right) {
  const uintptr_t one = *(const uintptr_t*)left;
  const uintptr_t other = *(const uintptr_t*)right;
  return (one > other) - (one < other);
}

/// The index of the listed block that holds the address, or block_count.
static size_t block_holding(uintptr_t address) {
  size_t above = 0;
  for (size_t end = block_count; above < end;) {
    const size_t middle = (above + end) / 2;
    if (blocks[middle] <= address) {
      above = middle + 1;
    } else {
      end = middle;
    }
  }
  const bool inside =
      above > 0 && address - blocks[above - 1] < __sanitizer_get_allocated_size((void*)blocks[above - 1]);
  return inside ? above - 1 : block_count;
}

size_t lorimer_excuse_leaks(void) {
  if (blocks == NULL) return 0;
  forget_released_blocks();
  qsort(blocks, block_count, sizeof *blocks, by_address);
  size_t waiting = 0;
  for (size_t i = 0; i < block_count; ++i) {
    const bool last_of_its_address = i + 1 == block_count || blocks[i + 1] != blocks[i];
    excused[i] = last_of_its_address && is_from_tolerated_place(blocks[i]) && !was_handed_out(blocks[i]);
    if (!excused[i]) continue;
    __lsan_ignore_object((void*)blocks[i]);
    pending[waiting++] = blocks[i];
  }
  size_t bytes = 0;
  while (waiting > 0) {
    const uintptr_t* words = (const uintptr_t*)pending[--waiting];
    const size_t size = __sanitizer_get_allocated_size(words);
    bytes += size;
    for (size_t i = 0; i < size / sizeof *words; ++i) {
      const size_t child = block_holding(words[i]);
      if (child == block_count || excused[child]) continue;
      excused[child] = true;
      pending[waiting++] = blocks[child];
    }
  }
  block_count = 0;
  return bytes;
}
// NOLINTEND(*-int-to-ptr)
