#include <stddef.h>

#include "../echo.h"

int main(void) {
  const char* source = "hbody";
  size_t taken = 5;
  char target[8];
  echo* stream = echo_new();
  echo_get_header(stream, source, &taken);
  const int size = echo_decode_continue(stream, source + taken, target, 4, sizeof target);
  echo_free(stream);
  return size == 1 ? 0 : 1;
}
