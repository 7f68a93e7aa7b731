// The harness, with one of the project's allocations failing on each input.
// Build it with -fsanitize=address,fuzzer.
#pragma clang section text = "fuzz_harness"
#define LLVMFuzzerTestOneInput fuzz_harness_entry
#line 1
{{harness}}
#undef LLVMFuzzerTestOneInput
#include <errno.h>
#include <sanitizer/common_interface_defs.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These run before the sanitizer is ready.
#define FUZZ_BARE __attribute__((no_sanitize("address"), no_sanitize("coverage")))
#define FUZZ_MOST_ALLOCATIONS 2000

void *__interceptor_malloc(size_t size);
void *__interceptor_calloc(size_t count, size_t size);
void *__interceptor_realloc(void *block, size_t size);
char *__interceptor_strdup(const char *text);
extern char __executable_start[], etext[], __start_fuzz_harness[], __stop_fuzz_harness[];

// Counted from 1. Between inputs, none is doomed.
static volatile long fuzz_allocations, fuzz_doomed;
static const char *fuzz_failures;

// The harness's and the C library's own allocations never fail.
FUZZ_BARE static int fuzz_fails(char *caller) {
  if (caller < __executable_start || caller >= etext) return 0;
  if (caller >= __start_fuzz_harness && caller < __stop_fuzz_harness) return 0;
  if (++fuzz_allocations != fuzz_doomed) return 0;
  if (fuzz_failures != NULL) fprintf(stderr, "\nAllocation %ld fails\n", fuzz_doomed);
  if (fuzz_failures != NULL && atol(fuzz_failures) == 0) __sanitizer_print_stack_trace();
  errno = ENOMEM;
  return 1;
}

#define FUZZ_OR_NULL(allocation) (fuzz_fails(__builtin_return_address(0)) ? NULL : allocation)
FUZZ_BARE void *malloc(size_t size) { return FUZZ_OR_NULL(__interceptor_malloc(size)); }
FUZZ_BARE void *calloc(size_t count, size_t size) { return FUZZ_OR_NULL(__interceptor_calloc(count, size)); }
FUZZ_BARE void *realloc(void *block, size_t size) {
  return size == 0 ? __interceptor_realloc(block, 0) : FUZZ_OR_NULL(__interceptor_realloc(block, size));
}
FUZZ_BARE char *strdup(const char *text) { return FUZZ_OR_NULL(__interceptor_strdup(text)); }

// Returns how many allocations there were.
static long fuzz_run_failing(const uint8_t *data, size_t size, long doomed) {
  fuzz_allocations = 0;
  fuzz_doomed = doomed;
  fuzz_harness_entry(data, size);
  fuzz_doomed = 0;
  return fuzz_allocations < FUZZ_MOST_ALLOCATIONS ? fuzz_allocations : FUZZ_MOST_ALLOCATIONS;
}

// A hash of the input chooses. FUZZ_FAILURES=0 prints where, and FUZZ_FAILURES=n tries each from the nth on.
FUZZ_BARE int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_failures = getenv("FUZZ_FAILURES");
  const long first = fuzz_failures == NULL ? 0 : atol(fuzz_failures);
  const long count = fuzz_run_failing(data, size, 0);
  uint64_t hash = 14695981039346656037U;
  for (size_t i = 0; i < size; i++) hash = (hash ^ data[i]) * 1099511628211U;
  if (first == 0 && count > 0) fuzz_run_failing(data, size, 1 + (long)(hash >> 20) % count);
  for (long doomed = first; first > 0 && doomed <= count; doomed++) fuzz_run_failing(data, size, doomed);
  return 0;
}
