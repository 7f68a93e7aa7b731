#include <stdio.h>

#include "morse.h"

static int print(void* user, const char* signs, size_t count) {
  return fwrite(signs, count, 1, user) == 1;
}

int main(void) {
  morse* key = morse_new(print, stdout);
  const int sent = morse_send(key, "tea time", 8) && morse_finish(key);
  morse_free(key);
  return !sent;
}
