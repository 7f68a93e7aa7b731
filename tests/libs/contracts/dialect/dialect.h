// The last enumerator only counts the others, and nothing in its name says so.
#include <stddef.h>

typedef enum { DIALECT_NORTH, DIALECT_SOUTH, DIALECT_COAST, DIALECT_BEYOND } dialect;

int dialect_score(dialect spoken, const char* text, size_t size);
