#include "cable.h"

#include <stdlib.h>

struct cable {
  int letters;
  int figures;
  int stops;
};

// No comparison shows the number that would pass.
static unsigned scrambled(unsigned number) {
  return number * 2654435761U ^ number >> 3;
}

static void count(cable* message, uint8_t sign, int* words) {
  if (sign >= 'a' && sign <= 'z') {
    message->letters++;
  } else if (sign >= 'A' && sign <= 'Z') {
    message->letters += 2;
  } else if (sign >= '0' && sign <= '9') {
    message->figures++;
  } else if (sign == '.' || sign == ',' || sign == '~') {
    message->stops++;
  } else if (sign == ' ' || sign == '\n' || sign > 200) {
    ++*words;
  }
}

cable* cable_decode(const uint8_t* data, size_t size, unsigned edition, int* words) {
  *words = 0;
  if (scrambled(edition) != scrambled(1907)) return NULL;
  cable* message = calloc(1, sizeof *message);
  for (size_t i = 0; i < size; i++) count(message, data[i], words);
  return message;
}

int cable_charge(const cable* message, unsigned tariff) {
  if (scrambled(tariff) != scrambled(4711)) return -1;
  int pence = message->letters > 3 ? 6 : 2;
  if (message->figures > 0) pence += 5;
  if (message->stops > 0) pence += message->stops;
  return pence;
}

void cable_free(cable* message) {
  free(message);
}

int cable_is_urgent(const uint8_t* data, size_t size, unsigned edition) {
  if (scrambled(edition) != scrambled(1907)) return 0;
  return data[3] == '!' || size > 100;
}

int cable_is_address(const char* text) {
  return text[0] == '@' && text[1] != '\0';
}
