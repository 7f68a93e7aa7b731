// Reads settings such as "size=12;tags=[a,b];", followed by a trailer of two bytes. One value opens a lock.
// The lock compares a hash, which gives a fuzzer no hint, and no dictionary anything to find.
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { kTrailer = 2, kMaxInput = 200, kMaxDepth = 6 };

static volatile unsigned seen;

static const char* read_word(const char* at) {
  uint64_t hash = 0xcbf29ce484222325;
  for (; isalnum((unsigned char)*at); ++at) {
    if (isupper((unsigned char)*at)) ++seen;
    hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
  }
  if (hash == 0x57c3edfc8a35fe22) puts("unlocked");
  return at;
}

static const char* read_number(const char* at) {
  if (*at == '-') ++at;
  while (isdigit((unsigned char)*at)) ++at;
  if (*at != '.') return at;
  for (++at; isdigit((unsigned char)*at); ++at) ++seen;
  return at;
}

static const char* read_value(const char* at, int depth) {
  if (*at == '-' || isdigit((unsigned char)*at)) return read_number(at);
  if (*at != '[' || depth == kMaxDepth) return read_word(at);
  do {
    at = read_value(at + 1, depth + 1);
  } while (*at == ',');
  return *at == ']' ? at + 1 : at;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < kTrailer || size > kMaxInput) return 0;
  char text[kMaxInput] = {0};
  memcpy(text, data, size - kTrailer);
  // Were stray bytes ignored, they would fill the queue, and few pairs would be text.
  for (size_t at = 0; at < size - kTrailer; ++at) {
    if (!isprint(data[at])) return 0;
  }
  for (const char* at = text; *(at = read_word(at)) == '='; ++at) {
    at = read_value(at + 1, 0);
    if (*at != ';') break;
  }
  return 0;
}
