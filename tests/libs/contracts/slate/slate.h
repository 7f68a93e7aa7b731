// A word comes in a structure with its length, and must end with a zero all the same.
#include <stddef.h>

typedef struct slate slate;

typedef struct {
  const char* text;
  size_t length;
} slate_word;

slate* slate_read(const char* data, size_t size);
int slate_find(const slate* board, const slate_word* word);
void slate_free(slate* board);
