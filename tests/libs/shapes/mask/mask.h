// The reader's type is declared as a number, and is none.
#include <stddef.h>
#include <stdint.h>

typedef intptr_t mask_reader;

int mask_initialize(mask_reader** reader);
int mask_read(mask_reader* reader, const uint8_t* data, size_t size);
int mask_free(mask_reader** reader);
