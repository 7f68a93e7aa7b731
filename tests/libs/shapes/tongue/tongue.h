// An algorithm is chosen by its name, and the example knows only one.
#include <stddef.h>

typedef struct tongue tongue;

tongue* tongue_open(const char* name);
int tongue_count(tongue* chosen, const char* text, size_t size);
void tongue_close(tongue* chosen);
