/* A decoder that no guess gets into, its encoder, and a checksum that a setter can switch off. */
#ifndef SEAL_H
#define SEAL_H

#include <stdlib.h>

typedef struct seal seal;
typedef enum { SEAL_CHECKSUM_ENFORCE, SEAL_CHECKSUM_IGNORE } seal_checksum;

int seal_encode(const char* source, int source_size, char* target, int target_capacity);
int seal_decode(const char* source, int source_size, char* target, int target_capacity);

seal* seal_new(void);
void seal_set_checksum(seal* reader, seal_checksum action);
int seal_parse(seal* reader, const char* data, int size);
void seal_free(seal* reader);

#endif
