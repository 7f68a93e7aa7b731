// What the probe's parts share. Every name has a prefix, since any project is linked beside them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "prove/trial/runtime/protocol.h"

extern struct ProbeMemory* lorimer_memory;

/// Whether the harness is running, and not the probe or libFuzzer.
extern volatile bool lorimer_inside;

/// Asking ASan about a wild address would fault.
static inline bool lorimer_may_be_mapped(uint64_t address) {
  return address >> 44 >= 2 && address >> 47 == 0;
}

void* lorimer_map_memory(size_t size);

/// Reports as a sanitizer would, with the stack, and ends the process.
_Noreturn void lorimer_fail(const char* kind, const char* what, const char* object);

/// Makes files written, processes started, sockets opened and sleeps fail. False where Linux cannot.
bool lorimer_guard_system_calls(void);

/// When `fuzzing`, libFuzzer is told of each comparison as well.
void lorimer_install_meter(bool fuzzing);
void lorimer_start_meter(uint64_t work_limit);
void lorimer_charge(uint64_t amount);
void lorimer_stop_meter(struct ProbeRun* run);

struct Holdings {
  /// Less those that were excused.
  int64_t bytes;
  /// A bit for each that is open.
  uint64_t descriptors;
};

struct Holdings lorimer_holdings(void);
/// Ends an input: what it lost at the tolerated places is no longer counted.
void lorimer_settle_holdings(void);
/// From now on, notes which site takes each block and descriptor.
void lorimer_trace_holdings(void);
void lorimer_note_block(const volatile void* block);
void lorimer_note_descriptors(uint32_t site);
/// A site that has taken something since and still holds it, or -1.
int lorimer_keeper(void);

void lorimer_tolerate_leaks(const struct ProbeJob* given);
void lorimer_list_block(const volatile void* block);
/// Hides what the input lost at the tolerated places from LeakSanitizer, and returns its size.
size_t lorimer_excuse_leaks(void);
/// Adds the pointers in the variable or block at this address to the table of holdings.
void lorimer_note_holder(uint64_t address);
/// While this is set, that is done for each argument of each call.
extern bool lorimer_noting_holders;

void lorimer_forget_calls(void);
/// Lists the sites executed since, and returns their number.
uint32_t lorimer_executed_sites(uint32_t* sites);
