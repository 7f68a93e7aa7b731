// Logs the bytes that go into a call and come out of it.
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "learn/traces/runtime/recorder.h"

enum { kBytesOfOneThread = 6 << 20, kShortestOutput = 4, kUnsetRun = 8, kShortestSide = 4, kLargestCell = 8 };

static __thread long kept;

static bool holds_address(const char* bytes, long size) {
  for (long at = -(uintptr_t)bytes % 8; at + 8 <= size; at += 8) {
    if (lorimer_is_address(*(const uint64_t*)(bytes + at))) return true;
  }
  return false;
}

static void keep(enum RecordWhat what, const char* bytes, long size) {
  if (size <= 0 || kept > kBytesOfOneThread || lorimer_is_unset(bytes, size < kUnsetRun ? size : kUnsetRun))
    return;
  kept += size;
  if (what == kEventFile || !holds_address(bytes, size))
    lorimer_log((struct RecordEvent){.what = what}, bytes, size);
}

static bool keep_file(int file) {
  static __thread char content[kRecordLongestDocument];
  struct stat status;
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  keep(kEventFile, content, pread(file, content, sizeof content, 0));
  return true;
}

static bool keep_named_file(const char* path) {
  char spare[kLongestPath];
  const long room = lorimer_room(path, kLongestPath);
  if (room == 0 || memchr(path, 0, room) == NULL) return false;
  const int file = open(lorimer_find_file(path, spare), O_RDONLY | O_NONBLOCK);
  if (file < 0) return false;
  const bool is_file = keep_file(file);
  close(file);
  return is_file;
}

static const void* address_of(struct Among value, int index) {
  return value.arguments != NULL ? value.arguments[index] : value.structure + value.slots[index].offset;
}

/// The neighbour's number, or the one that it points to. Negative if it is no count.
static long count_at(struct Among value, int index) {
  const struct LorimerSlot* const slot = &value.slots[index];
  const void* const at = address_of(value, index);
  // The result has no address until the call returns.
  if (at == NULL || !(slot->traits & kLorimerCount)) return -1;
  if (slot->type_class != kPointerClass) return lorimer_number(slot, at);
  const void* const count = *(void* const*)at;
  if (slot->parts == NULL || lorimer_room(count, slot->parts->size) < slot->parts->size) return -1;
  return lorimer_number(slot->parts, count);
}

/// The bytes of `count` items, if there are so many; otherwise negative.
static long size_within(const char* bytes, long count, long element) {
  if (count < 0 || count > INT32_MAX) return -1;
  const long extent = lorimer_locate(bytes).extent;
  if (extent > 0 && count * element > extent) return -1;
  const long size = count * element < kRecordLongestDocument ? count * element : kRecordLongestDocument;
  return lorimer_room(bytes, size) == size ? size : -1;
}

/// As the first count after the buffer tells it, or the one before. In a structure only the next field is
/// asked.
static long told_size(struct Among value, const char* bytes, long element, bool by_pointer) {
  const int reach = value.arguments != NULL ? 4 : 1;
  for (int index = value.index + 1; index <= value.index + reach && value.slots[index].name != NULL;
       ++index) {
    if (by_pointer && value.slots[index].type_class != kPointerClass) continue;
    const long size = size_within(bytes, count_at(value, index), element);
    if (size >= 0) return size;
  }
  return value.index == 0 || by_pointer ? -1 : size_within(bytes, count_at(value, value.index - 1), element);
}

/// Whether the next two arguments are the sides of a table that fills the buffer.
static bool is_table(struct Among value, const char* bytes) {
  if (value.slots[value.index + 1].name == NULL || value.slots[value.index + 2].name == NULL) return false;
  const long width = count_at(value, value.index + 1), height = count_at(value, value.index + 2);
  if (width < kShortestSide || height < kShortestSide || (width | height) > INT32_MAX) return false;
  const long extent = lorimer_locate(bytes).extent;
  return extent > 0 && extent % (width * height) == 0 && extent / (width * height) <= kLargestCell;
}

/// Up to the terminator, if text comes before it; otherwise negative.
static long text_size(const char* bytes, long element) {
  static const char zero[sizeof(long double)];
  const long room = lorimer_room(bytes, kRecordLongestDocument);
  for (long at = 0; at + element <= room; at += element) {
    if (bytes[at] == 0 && memcmp(bytes + at, zero, element) == 0) return at;
    if (element == 1 && bytes[at] > 0 && bytes[at] < '\a') break;
  }
  return -1;
}

static long whole_size(const char* bytes) {
  long size = lorimer_locate(bytes).extent == 0 ? 0 : lorimer_room(bytes, kRecordLongestDocument);
  while (size >= kUnsetRun && lorimer_is_unset(bytes + size - kUnsetRun, kUnsetRun)) size -= kUnsetRun;
  return size;
}

void lorimer_keep_input(struct Among value) {
  const struct LorimerSlot* const slot = &value.slots[value.index];
  const void* const at = address_of(value, value.index);
  if (kept > kBytesOfOneThread) return;
  if (slot->traits & kLorimerDescriptor) keep_file((int)lorimer_number(slot, at));
  if (slot->type_class != kPointerClass) return;
  char* const bytes = *(char* const*)at;
  if (slot->traits & kLorimerFile && lorimer_room(bytes, sizeof(FILE)) == sizeof(FILE))
    keep_file(fileno((FILE*)bytes));
  if (!(slot->traits & kLorimerRead) || lorimer_room(bytes, 1) == 0) return;
  if (value.structure != NULL && lorimer_locate(bytes).kind == kIsLibraryHeap) return;
  if (slot->traits & kLorimerBytes && keep_named_file(bytes)) return;

  const long text = text_size(bytes, slot->element);
  long size = told_size(value, bytes, slot->element, false);
  // Beside a string, a small number is more likely an option.
  if (size < 0 || (slot->traits & kLorimerScanned && size < text)) size = text;
  keep(kEventBytes, bytes, size < 0 || is_table(value, bytes) ? whole_size(bytes) : size);
}

void lorimer_keep_written(const void* bytes, long size) {
  if (size >= kShortestOutput) keep(kEventOutput, bytes, size_within(bytes, size, 1));
}

void lorimer_keep_output(struct Among value, long result) {
  const struct LorimerSlot* slot = &value.slots[value.index];
  if (kept > kBytesOfOneThread || slot->type_class != kPointerClass) return;
  const char* bytes = *(char* const*)address_of(value, value.index);
  const bool is_result = value.slots[value.index + 1].name == NULL;
  const bool indirect = slot->parts != NULL && slot->parts->name != NULL && slot->parts->name[0] == '*' &&
                        slot->parts->element > 0;
  if (indirect) {
    if (lorimer_room(bytes, sizeof bytes) < (long)sizeof bytes) return;
    bytes = *(char* const*)bytes;
    slot = slot->parts;
  }
  if (slot->element == 0 || lorimer_room(bytes, 1) == 0) return;
  const bool allocated = is_result || indirect;
  if (allocated ? lorimer_locate(bytes).kind != kIsLibraryHeap : !(slot->traits & kLorimerWritable)) return;

  long size = told_size(value, bytes, slot->element, true);
  for (int index = 0; is_result && size < 0 && index < value.index; ++index) {
    if (value.slots[index].type_class == kPointerClass)
      size = size_within(bytes, count_at(value, index), slot->element);
  }
  if (size < 0 && result > 1) size = size_within(bytes, result, slot->element);
  if (size < 0 && slot->traits & kLorimerBytes) size = text_size(bytes, 1);
  lorimer_keep_written(bytes, size < 0 && allocated ? whole_size(bytes) : size);
}
