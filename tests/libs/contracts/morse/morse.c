#include "morse.h"

#include <stdlib.h>
#include <string.h>

struct morse {
  morse_wire wire;
  void* user;
  int* sent;
};

morse* morse_new(morse_wire wire, void* user) {
  morse* key = malloc(sizeof *key);
  *key = (morse){wire, user, calloc(1, sizeof(int))};
  return key;
}

static int tap(morse* key, const char* signs) {
  ++*key->sent;
  if (key->wire(key->user, signs, strlen(signs)) == 1) return 1;
  free(key->sent);
  key->sent = NULL;
  return 0;
}

int morse_send(morse* key, const char* text, size_t size) {
  if (!tap(key, "-.-.-")) return 0;
  for (size_t i = 0; i < size; i++) {
    if (!tap(key, text[i] == 'e' ? "." : text[i] == 't' ? "-" : "..--..")) return 0;
  }
  return 1;
}

static int sign_off(morse* key) {
  return tap(key, "...-.-");
}

int morse_finish(morse* key) {
  return *key->sent > 2 ? sign_off(key) : 1;
}

void morse_free(morse* key) {
  free(key->sent);
  free(key);
}
