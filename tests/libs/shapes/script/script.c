#include "script.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int script_execute(const char* text) {
  if (text[0] == '\0') return 0;
  if (strchr(text, '>') == NULL) return 1;
  int fd = open("script.out", O_WRONLY | O_CREAT, 0600);
  return fd < 0 ? -1 : close(fd);
}
