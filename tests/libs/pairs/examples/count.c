#include <pairs/pairs.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  pairs* list = argc > 1 ? pairs_parse(argv[1], strlen(argv[1])) : NULL;
  if (list == NULL) return 1;
  printf("%zu\n", pairs_count(list));
  pairs_free(list);
  return 0;
}
