// Logs one value: a number, or a pointer with its place, its text, and the variable that it names.
#include <string.h>

#include "learn/traces/runtime/recorder.h"

enum { kLongestText = 80, kSmallestAddress = 4096 };

long lorimer_number(const struct LorimerSlot* slot, const void* at) {
  switch (slot->size) {
    case 1:
      return slot->is_signed ? (long)*(const int8_t*)at : (long)*(const uint8_t*)at;
    case 2:
      return slot->is_signed ? (long)*(const int16_t*)at : (long)*(const uint16_t*)at;
    case 4:
      return slot->is_signed ? (long)*(const int32_t*)at : (long)*(const uint32_t*)at;
    default:
      return *(const long*)at;
  }
}

static void log_text(const char* text) {
  const long room = lorimer_room(text, kLongestText + 1);
  for (long at = 0; at < room; ++at) {
    if (text[at] == '\0') lorimer_log((struct RecordEvent){.what = kEventText}, text, at);
    if ((text[at] < ' ' || text[at] > '~') && text[at] != '\n' && text[at] != '\t' && text[at] != '\r')
      return;
  }
}

static void log_global(const struct LorimerSlot* slot, const void* at) {
  for (const struct LorimerSlot* global = lorimer_globals; global->name != NULL; ++global) {
    const bool points = slot->type_class == kPointerClass && *(void* const*)at == global->address;
    const bool alike = global->type_class == slot->type_class && global->size == slot->size;
    if (!points && !(alike && memcmp(global->address, at, slot->size) == 0)) continue;
    lorimer_log((struct RecordEvent){.what = kEventGlobal}, global->name, strlen(global->name));
    return;
  }
}

struct Place lorimer_describe(struct RecordEvent event, const struct LorimerSlot* slot, const void* at) {
  struct Place place = {.kind = kIsOther};
  if (slot->type_class >= kIntegerClass && slot->type_class <= kPointerClass) {
    const long number = lorimer_number(slot, at);
    if (slot->type_class != kPointerClass) {
      if (!lorimer_is_address(number)) place.kind = kIsNumber;
    } else if (number < kSmallestAddress || number >> 48 != 0) {
      place.kind = number == 0 ? kIsNull : kIsNumber;
    } else {
      place =
          slot->traits & kLorimerCode ? (struct Place){.kind = kIsFunction} : lorimer_locate((void*)number);
    }
    if (place.kind == kIsNumber) event.number = number;
  }
  event.kind = place.kind;
  event.identity = place.identity;
  event.extent = place.extent;
  lorimer_log(event, slot->name, strlen(slot->name));
  if (place.kind >= kIsStack && slot->traits & kLorimerBytes) log_text(*(char* const*)at);
  if (place.kind >= kIsStack || slot->type_class == kRecordClass) log_global(slot, at);
  return place;
}
