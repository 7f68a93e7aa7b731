// Who took, was handed and released each block. Entries are only appended, which is cheap in a fork; they
// are searched when something has gone wrong.
#include <sanitizer/allocator_interface.h>
#include <stdlib.h>
#include <string.h>

#include "learn/executor/runtime/runtime.h"

extern char __executable_start[], _end[];

enum {
  kEntries = 1 << 22,
  kVariables = 1 << 20,
  kRecentBlocks = 64,
  kWordsSearched = 64,
  /// How far outside a block an access may be, and still count as its overrun.
  kFarthestOverrun = 2048,
  kMemoryLimit = 512 << 20,
  kLargeBlock = 1 << 16,
  kAllocationsPerCheck = 1024,
  kWorkPerAllocation = 40,
  kBytesPerWork = 24,
};

enum Event { kTaken, kKept, kFreed, kReturned, kLeft };

struct Entry {
  Word address;
  uint32_t size;
  int function : 24;
  unsigned event : 8;
};

struct Block {
  Word start;
  size_t size;
};

Word lorimer_last_freed;
static size_t entry_count, variable_count, recent_count, memory_limit, allocations;
static bool handling_variable;
static const struct Entry* traced;
static uint64_t traced_place[2];
/// The last blocks that the helpers took.
static struct Block recent[kRecentBlocks];
static struct Block variables[kVariables];
static struct Entry entries[kEntries];

static const struct Entry* note(enum Event event, Word address, size_t size, int function) {
  if (entry_count >= kEntries) return NULL;
  // The project may have threads.
  struct Entry* entry = &entries[__atomic_fetch_add(&entry_count, 1, __ATOMIC_RELAXED) % kEntries];
  *entry = (struct Entry){address, size, function, event};
  return entry;
}

static void on_allocation(const volatile void* block, size_t size) {
  if (!lorimer_inside) return;
  const struct Entry* entry = note(kTaken, (Word)block, size, lorimer_scene.current);
  if (entry == traced && traced != NULL) lorimer_find_place(traced_place);
  if (handling_variable) return;
  if (lorimer_scene.current == kTheProgram)
    recent[recent_count++ % kRecentBlocks] = (struct Block){(Word)block, size};
  const bool due = size >= kLargeBlock || ++allocations % kAllocationsPerCheck == 0;
  if (due && __sanitizer_get_current_allocated_bytes() > memory_limit)
    lorimer_fault(kCauseOutOfMemory, "asked for more than 512 MB", 0);
  lorimer_charge(kWorkPerAllocation + size / kBytesPerWork);
}

static bool holds(struct Block block, Word address) {
  return address - block.start < block.size;
}

static const struct Block* variable_at(Word address) {
  for (size_t i = variable_count; i-- > 0;) {
    if (holds(variables[i], address)) return &variables[i];
  }
  return NULL;
}

static struct Block* recent_at(Word address) {
  for (size_t i = 0; i < recent_count && i < kRecentBlocks; ++i) {
    if (holds(recent[i], address)) return &recent[i];
  }
  return NULL;
}

static void on_release(const volatile void* block) {
  if (!lorimer_inside) return;
  const Word address = lorimer_last_freed = (Word)block;
  if (!handling_variable) {
    // In C it would be on the stack.
    if (variable_at(address) != NULL) lorimer_fault(kCauseBadRelease, "bad-free", address);
    struct Block* own = recent_at(address);
    if (own != NULL) own->size = 0;
  }
  note(kFreed, address, 0, lorimer_scene.current);
}

void lorimer_install_ledger(void) {
  __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
}

void lorimer_open_ledger(size_t held) {
  entry_count = recent_count = allocations = 0;
  memory_limit = held + kMemoryLimit;
}

void* lorimer_push_variable(size_t size) {
  if (variable_count == kVariables) lorimer_fault(kCauseWild, "stack-overflow", 0);
  handling_variable = true;
  void* block = calloc(1, size);
  handling_variable = false;
  variables[variable_count++] = (struct Block){(Word)block, size};
  return block;
}

size_t lorimer_variable_count(void) {
  return variable_count;
}

void lorimer_pop_variables(size_t count) {
  handling_variable = true;
  while (variable_count > count) free(lorimer_variable(--variable_count));
  handling_variable = false;
}

void* lorimer_variable(size_t index) {
  return lorimer_pointer(variables[index].start);
}

void lorimer_note_result(int function, Word pointer) {
  if (pointer != 0) note(kReturned, pointer, 0, function);
}

void lorimer_note_left(int function, Word argument) {
  const struct Block* own = variable_at(argument);
  if (own == NULL) own = recent_at(argument);
  if (own == NULL) return;
  const size_t words = (own->start + own->size - argument) / sizeof(Word);
  for (size_t i = 0; i < words && i < kWordsSearched; ++i) {
    Word word = 0;
    __builtin_memcpy(&word, lorimer_pointer(argument + i * sizeof word), sizeof word);
    const bool is_static = word >= (Word)__executable_start && word < (Word)_end;
    if (is_static || (word >> 44 >= 5 && word >> 47 == 0)) note(kLeft, word, 0, function);
  }
}

static const struct Entry* end_of_entries(void) {
  return entries + (entry_count < kEntries ? entry_count : kEntries);
}

/// The latest block that holds the address, or else the nearest. Few overruns go backwards.
static const struct Entry* block_near(Word address) {
  const struct Entry* nearest = NULL;
  Word least = kFarthestOverrun;
  for (const struct Entry* entry = end_of_entries(); entry-- > entries;) {
    if (entry->event > kKept) continue;
    if (address - entry->address < entry->size) return entry;
    const Word distance =
        address < entry->address ? 4 * (entry->address - address) : address - entry->address - entry->size;
    if (distance < least) {
      least = distance;
      nearest = entry;
    }
  }
  return nearest;
}

static void follow_block(const struct Entry* block, struct ExecutorFault* fault) {
  fault->own_memory = block->function == kTheProgram;
  for (const struct Entry* entry = block; entry < end_of_entries(); ++entry) {
    if (entry->address - block->address > block->size) continue;
    // The program itself puts pointers to its memory into its structures.
    const bool gives = entry->event == kReturned || (entry->event == kLeft && !fault->own_memory);
    if (gives && fault->giver == kNobody) fault->giver = entry->function;
    if (entry->event == kFreed && entry->address == block->address && fault->releaser == kNobody)
      fault->releaser = entry->function;
  }
}

/// The string literal at or near the address.
static struct Block text_near(Word address) {
  const struct ExecutorNode* nodes = lorimer_items(lorimer_job->nodes);
  for (const struct ExecutorNode* node = nodes; node < nodes + lorimer_job->nodes.count; ++node) {
    const struct Block text = {(Word)lorimer_job + node->value, node->index};
    if (node->op == kOpText &&
        holds((struct Block){text.start - 8, text.size + kExecutorTextMargin}, address))
      return text;
  }
  return (struct Block){0};
}

static struct Block shared_near(Word address) {
  for (size_t i = 0; i < variable_count; ++i) {
    if (address - variables[i].start < variables[i].size + 16) return variables[i];
  }
  return (struct Block){0};
}

bool lorimer_describe_block(Word address, struct ExecutorFault* fault) {
  struct Block block = text_near(address);
  const struct Entry* entry = block_near(address);
  // Shared variables are older than the ledger.
  if (block.start == 0 && (entry == NULL || address - entry->address >= entry->size))
    block = shared_near(address);
  if (block.start != 0) {
    fault->own_memory = true;
  } else if (entry != NULL) {
    follow_block(entry, fault);
    block = (struct Block){entry->address, entry->size};
  }
  for (const struct Entry* gift = entries; block.start == 0 && gift < end_of_entries(); ++gift) {
    if (gift->event >= kReturned && gift->address == address && fault->giver == kNobody)
      fault->giver = gift->function;
  }
  const struct Block pointed = block.start != 0 ? block : (struct Block){address, 0};
  for (uint32_t i = lorimer_scene.argument_count; i > 0; --i) {
    if (lorimer_scene.pointers[i - 1] - pointed.start <= pointed.size) fault->argument = i;
  }
  return block.start != 0;
}

bool lorimer_is_excused(int function) {
  const int32_t* leaking = lorimer_items(lorimer_job->leaking);
  for (uint32_t i = 0; i < lorimer_job->leaking.count; ++i) {
    if (leaking[i] == function) return true;
  }
  return false;
}

size_t lorimer_find_kept(void) {
  // An address may have been used more than once, and only its last block can be alive.
  static Word seen[2 * kEntries];
  const size_t places = 2 * (end_of_entries() - entries);
  memset(seen, 0, places * sizeof *seen);
  size_t excused = 0;
  for (struct Entry* entry = entries + places / 2; entry-- > entries;) {
    if (entry->event != kTaken || !__sanitizer_get_ownership(lorimer_pointer(entry->address))) continue;
    size_t place = (entry->address * UINT64_C(0x9e3779b97f4a7c15) >> 32) % places;
    while (seen[place] != 0 && seen[place] != entry->address) place = (place + 1) % places;
    if (seen[place] != 0) continue;
    seen[place] = entry->address;
    if (lorimer_is_excused(entry->function)) {
      excused += entry->size;
    } else {
      entry->event = kKept;
    }
  }
  return excused;
}

/// The first kept block that the program was handed, a result by preference, or else the first.
static const struct Entry* leaked_block(void) {
  for (unsigned event = kReturned; event <= kLeft; ++event) {
    for (const struct Entry* gift = entries; gift < end_of_entries(); ++gift) {
      if (gift->event != event || !__sanitizer_get_ownership(lorimer_pointer(gift->address))) continue;
      const struct Entry* block = block_near(gift->address);
      if (block != NULL && block->event == kKept && block->address == gift->address && block < gift)
        return block;
    }
  }
  for (const struct Entry* block = entries; block < end_of_entries(); ++block) {
    if (block->event == kKept) return block;
  }
  return NULL;
}

void lorimer_trace_leak(void) {
  traced = leaked_block();
}

void lorimer_describe_leak(struct ExecutorFault* fault) {
  const struct Entry* block = leaked_block();
  if (block == NULL) return;
  follow_block(block, fault);
  fault->function = block->function;
  if (block == traced) memcpy(fault->place, traced_place, sizeof traced_place);
}
