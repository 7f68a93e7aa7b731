// Stands in for a fuzzer: runs a fuzz target once, on the file that is named.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
#ifdef __GNUC__
__attribute__((weak)) int LLVMFuzzerInitialize(int* argc, char*** argv);
#endif

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  // No byte is spare, so that a sanitizer sees a read past the end.
  uint8_t* data = size < 0 ? NULL : malloc(size == 0 ? 1 : (size_t)size);
  if (data == NULL || fseek(file, 0, SEEK_SET) != 0 || fread(data, 1, (size_t)size, file) != (size_t)size) {
    fprintf(stderr, "%s: cannot read it\n", argc == 2 ? argv[1] : "one input file is needed");
    return 2;
  }
  fclose(file);
#ifdef __GNUC__
  if (LLVMFuzzerInitialize) LLVMFuzzerInitialize(&argc, &argv);
#endif
  LLVMFuzzerTestOneInput(data, (size_t)size);
  free(data);
  return 0;
}
