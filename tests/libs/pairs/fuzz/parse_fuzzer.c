#include <pairs/pairs.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  pairs_free(pairs_parse((const char*)data, size));
  return 0;
}
