#include <pthread.h>
#include <stdio.h>

#include "tape.h"

static int discard(void* user, void* bytes, int count) {
  tape_sum(0);
  return user && bytes ? count : 0;
}

static void* write_one(void* text) {
  tape_write(text, discard, text);
  return NULL;
}

int main(void) {
  pthread_t threads[2];
  pthread_create(&threads[0], NULL, write_one, "left");
  pthread_create(&threads[1], NULL, write_one, "right");
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  FILE* litter = fopen("litter.txt", "w");
  fputs("left behind", litter);
  return fclose(litter);
}
