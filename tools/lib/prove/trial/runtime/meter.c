// Counts work, so that budgets and time-outs are the same on any machine. The linker sends the project's
// comparison callbacks here.
#include <sanitizer/allocator_interface.h>

#include "prove/trial/runtime/runtime.h"

enum { kWorkPerAllocation = 40, kBytesPerWork = 24, kLargeBlock = 1 << 16, kAllocationsPerCheck = 4096 };

/// OSS-Fuzz's limit.
static const size_t kMemoryLimit = (size_t)2560 << 20;

static uint64_t work;
static uint64_t limit = UINT64_MAX;
static uint64_t compared;
static bool forwarding;

static inline void charge(uint64_t amount) {
  work += amount;
  if (work > limit) {
    limit = UINT64_MAX;
    lorimer_fail("timeout", "passed the limit on the work for one input", "");
  }
}

static inline void count_comparison(uint64_t left, uint64_t right) {
  compared = compared * 31 + left + 3 * right;
  charge(1);
}

#define METER(callback, Type)                                      \
  void __real___sanitizer_cov_trace_##callback(Type, Type);        \
  void __wrap___sanitizer_cov_trace_##callback(Type a, Type b) {   \
    count_comparison(a, b);                                        \
    if (forwarding) __real___sanitizer_cov_trace_##callback(a, b); \
  }

METER(cmp1, uint8_t)
METER(cmp2, uint16_t)
METER(cmp4, uint32_t)
METER(cmp8, uint64_t)
METER(const_cmp1, uint8_t)
METER(const_cmp2, uint16_t)
METER(const_cmp4, uint32_t)
METER(const_cmp8, uint64_t)

void __real___sanitizer_cov_trace_switch(uint64_t value, uint64_t* cases);
void __wrap___sanitizer_cov_trace_switch(uint64_t value, uint64_t* cases) {
  count_comparison(value, 0);
  if (forwarding) __real___sanitizer_cov_trace_switch(value, cases);
}

static void on_allocation(const volatile void* block, size_t size) {
  static unsigned allocations;
  if (!lorimer_inside) return;
  lorimer_note_block(block);
  lorimer_list_block(block);
  const bool due = size >= kLargeBlock || ++allocations % kAllocationsPerCheck == 0;
  if (due && __sanitizer_get_current_allocated_bytes() > kMemoryLimit) {
    lorimer_fail("out-of-memory", "asked for more than 2560 MB", "");
  }
  charge(kWorkPerAllocation + size / kBytesPerWork);
}

static void on_release(const volatile void* block) {
  (void)block;
}

void lorimer_install_meter(bool fuzzing) {
  forwarding = fuzzing;
  __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
}

void lorimer_start_meter(uint64_t work_limit) {
  work = 0;
  compared = 0;
  limit = work_limit;
}

void lorimer_charge(uint64_t amount) {
  charge(amount);
}

void lorimer_stop_meter(struct ProbeRun* run) {
  limit = UINT64_MAX;
  run->work = work;
  run->compared = compared;
}
