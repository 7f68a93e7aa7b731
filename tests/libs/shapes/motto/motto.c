#include "motto.h"

#include <stdio.h>
#include <string.h>

static char complaint[64];

static int refuse(const char* text, size_t length) {
  snprintf(complaint, sizeof complaint, "%zu letters, from %d", length, length == 0 ? 0 : text[0]);  // QUOTE
  return -1;
}

int motto_weigh_sized(const char* text, size_t length) {
  if (length < 2 || text[0] != '<') return refuse(text, length);
  int weight = 0;
  for (size_t i = 1; i < length; i++) {
    if (text[i] == '>') return weight;
    if (text[i] == '!') weight += 10;
    if (text[i] == ' ') weight += 2;
    if (text[i] >= 'a' && text[i] <= 'z') weight++;
  }
  return weight;
}

int motto_weigh(const char* text) {
  return motto_weigh_sized(text, strlen(text));
}
