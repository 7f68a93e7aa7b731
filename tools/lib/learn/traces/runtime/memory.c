// What ASan and the allocator know of a pointer.
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "learn/traces/runtime/recorder.h"

enum { kBlocks = 1 << 20, kProbes = 16, kRemembered = 256, kPage = 4096, kLargestGlobal = 1 << 20 };

/// The latest block at each address. An odd serial number is the library's.
static struct Block {
  const volatile void* address;
  uint32_t serial;
} blocks[kBlocks];

static struct Block* block_at(const volatile void* address) {
  const uintptr_t first = ((uintptr_t)address >> 4) + ((uintptr_t)address >> 32) * 40503;
  for (int probe = 0; probe < kProbes; ++probe) {
    struct Block* const block = &blocks[(first + probe * 7919) % kBlocks];
    if (block->address == address || __sync_bool_compare_and_swap(&block->address, NULL, address))
      return block;
  }
  return &blocks[first % kBlocks];
}

static void on_allocation(const volatile void* address, size_t size) {
  static uint32_t serial;
  block_at(address)->serial = __sync_add_and_fetch(&serial, 2) + (lorimer_depth > 0);
  lorimer_charge(40 + (size < (32 << 20) ? size : (32 << 20)) / 32);
}

static void on_release(const volatile void* address) {
  (void)address;
}

__attribute__((constructor(101))) static void watch_heap(void) {
  __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
}

struct Place lorimer_locate(const void* pointer) {
  // ASan goes through every global for each question.
  static __thread struct Place globals[kRemembered];
  const uintptr_t address = (uintptr_t)pointer;
  struct Place* const remembered = &globals[mix(0, address) % kRemembered];
  if (remembered->identity == address) return *remembered;

  char name[32] = "";
  void* start = NULL;
  size_t size = 0;
  const char* const region = __asan_locate_address((void*)pointer, name, sizeof name, &start, &size);
  struct Place place = {.kind = kIsGlobal, .identity = address};
  if (address - (uintptr_t)start < size) place.extent = (long)((uintptr_t)start + size - address);
  if (strcmp(region, "heap") == 0) {
    place.block = start;
    place.serial = block_at(start)->serial;
    place.kind = place.serial % 2 ? kIsLibraryHeap : kIsClientHeap;
    place.identity = mix(address, (uint64_t)place.serial << 32);
  } else if (strcmp(region, "stack") == 0) {
    // Another function's variable may come to lie at the same address.
    place.kind = kIsStack;
    for (const char* letter = name; *letter != '\0'; ++letter) place.identity = mix(place.identity, *letter);
  } else {
    // ASan may have answered for the next variable.
    const bool beside = place.extent == 0 && strcmp(region, "global") == 0;
    const char* const end = beside ? __asan_region_is_poisoned((void*)pointer, kLargestGlobal) : NULL;
    if (end != NULL) place.extent = end - (const char*)pointer;
    *remembered = place;
  }
  return place;
}

bool lorimer_is_freed(const struct Place* place) {
  return !__sanitizer_get_ownership(place->block) || block_at(place->block)->serial != place->serial;
}

static bool is_readable(const char* address) {
  char byte = 0;
  const struct iovec to = {&byte, 1}, from = {(void*)address, 1};
  return syscall(SYS_process_vm_readv, syscall(SYS_getpid), &to, 1L, &from, 1L, 0L) == 1;
}

long lorimer_room(const void* pointer, long wanted) {
  const char* const start = pointer;
  if ((uintptr_t)start < kPage || (uintptr_t)start >> 48 != 0 || wanted <= 0) return 0;
  long room = lorimer_locate(start).extent;
  if (room == 0) {
    while (room < wanted && is_readable(start + room)) room += kPage - (uintptr_t)(start + room) % kPage;
  }
  if (room > wanted) room = wanted;
  const char* const poisoned = __asan_region_is_poisoned((void*)start, room);
  return poisoned == NULL ? room : poisoned - start;
}

bool lorimer_is_address(uint64_t number) {
  return number >> 44 != 0 && number >> 48 == 0 && is_readable((const char*)number);
}

bool lorimer_is_unset(const void* bytes, long size) {
  const unsigned char* const byte = bytes;
  if (size == 0 || (byte[0] != 0xaa && byte[0] != 0xbe)) return false;
  return memcmp(byte, byte + 1, size - 1) == 0;
}

void lorimer_overwrite(void** pointer, void* value) {
  // A table of functions is often constant.
  if (lorimer_locate(pointer).kind == kIsGlobal) {
    mprotect((void*)((uintptr_t)pointer & -(uintptr_t)getpagesize()), 1, PROT_READ | PROT_WRITE);
  }
  *pointer = value;
}
