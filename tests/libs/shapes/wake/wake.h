// Only a rare error needs the library to have been started, and no client calls the parser.
#include <stddef.h>

void wake_start(void);
int wake_count(void);
int wake_parse(const char* text, size_t size);
