// As archive-objects leaves an application. It exits with its memory held, once it has opened its argument.
#include <stdio.h>

void* application_malloc(size_t size);
FILE* application_fopen(const char* path, const char* mode);
void application_exit(int status);

int application_main(int argc, char** argv) {
  application_malloc(10);
  if (application_fopen(argv[argc - 1], "r") != NULL) application_exit(1);
  return 3;
}
