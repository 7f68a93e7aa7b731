#include <stdlib.h>
#include <string.h>

#include "stride.h"

int main(void) {
  const char text[] = "one,two,three,four,five";
  const size_t size = strlen(text);
  unsigned char* data = calloc(size + STRIDE_SPARE, 1);
  memcpy(data, text, size);
  const int commas = stride_count(data, size);
  free(data);
  return commas != 4;
}
