/* A program with no library: it exits on errors, frees nothing and keeps its state in globals. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int runs;
static int depth;

static void explain(void) {
  puts("depth at the end:");
}

#define COUNT(n) \
  if (letter % 32 == (n)) counts[n]++
#define COUNT_FOUR(n) \
  COUNT(n);           \
  COUNT((n) + 1);     \
  COUNT((n) + 2);     \
  COUNT((n) + 3)

static void classify(void) {
  static volatile int counts[16];
  for (volatile int letter = 0; letter < 16; letter++) {
    COUNT_FOUR(0);
    COUNT_FOUR(4);
    COUNT_FOUR(8);
    COUNT_FOUR(12);
  }
}

static const char* const long_options[] = {"brief", "no-tree", "output", "run-colormap"};

int main(int argc, char** argv) {
  if (argc == 3 && strcmp(argv[1] + 2, long_options[0]) == 0) depth = 1;
  if (argc == 3 && strcmp(argv[1], "--verbose") == 0) explain();
  if (argc == 3 && strcmp(argv[1], "--erase") == 0) abort();
  FILE* file = argc >= 2 ? fopen(argv[argc - 1], "r") : NULL;
  if (file == NULL) return 2;
  if (argc == 3 && strcmp(argv[1], "--classes") == 0) classify();
  if (runs++ > 0) abort();
  char* kept = malloc(16);
  for (int letter; (letter = fgetc(file)) != EOF;) {
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    if (depth < 0) exit(1);
    kept[depth % 16] = (char)letter;
  }
  printf("%d\n", depth);
  return 0;
}
