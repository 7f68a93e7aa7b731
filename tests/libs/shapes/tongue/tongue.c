#include "tongue.h"

#include <stdlib.h>
#include <string.h>

struct tongue {
  int (*count)(const char* text, size_t size);
};

#define WEIGH(letter) weight += memchr(text, letter, size) != NULL ? text[0] : 0
#define WEIGH_4(first) (WEIGH(first), WEIGH((first) + 1), WEIGH((first) + 2), WEIGH((first) + 3))
#define WEIGH_16(first) (WEIGH_4(first), WEIGH_4((first) + 4), WEIGH_4((first) + 8), WEIGH_4((first) + 12))

static int count_plain(const char* text, size_t size) {
  int weight = 0;
  WEIGH_16('a');
  return weight;
}

static int count_northern(const char* text, size_t size) {
  int weight = 0;
  WEIGH_16('k');
  return weight;
}

static const struct {
  const char* name;
  tongue algorithm;
} known[] = {{"plain", {count_plain}}, {"usual", {count_plain}}, {"northern", {count_northern}}};

tongue* tongue_open(const char* name) {
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (strcmp(known[i].name, name) == 0)
      return memcpy(malloc(sizeof(tongue)), &known[i].algorithm, sizeof(tongue));
  }
  return NULL;
}

int tongue_count(tongue* chosen, const char* text, size_t size) {
  return chosen->count(text, size);
}

void tongue_close(tongue* chosen) {
  free(chosen);
}
