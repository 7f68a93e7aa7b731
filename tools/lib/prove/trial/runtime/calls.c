// The log of the harness's calls. trial/sites.cpp puts these two functions around each.
#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <string.h>

#include "prove/trial/runtime/runtime.h"

enum { kWorkPerCall = 30 };

bool lorimer_noting_holders;
static bool executed[kProbeSites];
static uint32_t site_limit;

uint32_t lorimer_enter(uint32_t site, uint32_t kinds, ...) {
  // A harness may stand in for a function of the C library, which then runs before the probe is set up.
  if (lorimer_memory == NULL) return 0;
  executed[site] = true;
  if (site >= site_limit) site_limit = site + 1;
  const uint32_t number = lorimer_memory->state.calls++;
  struct ProbeCall* call = &lorimer_memory->log[number % kProbeLogLength];
  call->site = site;
  call->returned = false;
  call->result = 0;

  va_list values;
  va_start(values, kinds);
  for (int i = 0; i < kProbeArguments; ++i, kinds >>= kProbeKindBits) {
    struct ProbeArgument argument = {.kind = kinds % (1U << kProbeKindBits)};
    if (argument.kind == kProbeInt32) {
      argument.value = va_arg(values, uint32_t);
    } else if (argument.kind != kProbeNone) {
      argument.value = va_arg(values, uint64_t);
    }
    if (argument.kind == kProbePointer && lorimer_may_be_mapped(argument.value)) {
      argument.poisoned = __asan_address_is_poisoned((void*)argument.value);  // NOLINT(*-int-to-ptr)
    }
    call->arguments[i] = argument;
  }
  va_end(values);
  lorimer_charge(kWorkPerCall);
  return number;
}

void lorimer_leave(uint32_t number, ...) {
  if (lorimer_memory == NULL || lorimer_memory->state.calls - number > kProbeLogLength) return;
  struct ProbeCall* call = &lorimer_memory->log[number % kProbeLogLength];
  va_list values;
  va_start(values, number);
  call->result = va_arg(values, uint64_t);
  va_end(values);
  call->returned = true;
  lorimer_note_descriptors(call->site);
  for (int i = 0; i < kProbeArguments; ++i) {
    struct ProbeArgument* argument = &call->arguments[i];
    const bool is_pointer = argument->kind == kProbeLocal || argument->kind == kProbePointer;
    if (lorimer_noting_holders && is_pointer && lorimer_may_be_mapped(argument->value))
      lorimer_note_holder(argument->value);
    if (argument->kind != kProbeLocal) continue;
    argument->filled = *(const uint64_t*)argument->value;  // NOLINT(*-int-to-ptr)
  }
}

void lorimer_forget_calls(void) {
  lorimer_memory->state.calls = 0;
  memset(executed, 0, site_limit);
}

uint32_t lorimer_executed_sites(uint32_t* sites) {
  uint32_t count = 0;
  for (uint32_t site = 0; site < site_limit; ++site) {
    if (executed[site]) sites[count++] = site;
  }
  return count;
}
