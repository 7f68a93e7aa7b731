#include "../hook.h"

int main(void) {
  hook_line* line = hook_new();
  hook_mount(line, 100);
  hook_push(line, (const unsigned char*)"quiet", 5);
  hook_clear(line);
  hook_free(line);
  return 0;
}
