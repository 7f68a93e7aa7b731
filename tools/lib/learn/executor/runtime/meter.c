// Counts work as a trial does, so that budgets and time-outs are the same on any machine.
#include "learn/executor/runtime/runtime.h"

uint64_t lorimer_work, lorimer_compared;
static uint64_t limit = UINT64_MAX;

void lorimer_start_meter(uint64_t work_limit) {
  lorimer_work = lorimer_compared = 0;
  limit = work_limit;
}

void lorimer_charge(uint64_t amount) {
  lorimer_work += amount;
  if (lorimer_work > limit && lorimer_inside)
    lorimer_fault(kCauseHang, "passed the limit on the work for one input", 0);
}

static inline void count_comparison(uint64_t left, uint64_t right) {
  lorimer_compared = lorimer_compared * 31 + left + 3 * right;
  if (++lorimer_work > limit) lorimer_charge(0);
}

#define METER(bytes, Type)                                      \
  void __sanitizer_cov_trace_cmp##bytes(Type a, Type b) {       \
    count_comparison(a, b);                                     \
  }                                                             \
  void __sanitizer_cov_trace_const_cmp##bytes(Type a, Type b) { \
    count_comparison(a, b);                                     \
  }

METER(1, uint8_t)
METER(2, uint16_t)
METER(4, uint32_t)
METER(8, uint64_t)

void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t* cases) {
  (void)cases;
  count_comparison(value, 0);
}
