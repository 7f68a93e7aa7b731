// A C interface to code that is written in C++.
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct veneer veneer;

veneer* veneer_split(const char* data, size_t size);
size_t veneer_longest(const veneer* words);
void veneer_free(veneer* words);

#ifdef __cplusplus
}
#endif
