// Only three fleets have names here. The reader knows many more.
#include <stddef.h>

#define PENNANT_HOME 1
#define PENNANT_RIVER 2
#define PENNANT_COAST 3

int pennant_read(const char* signal, size_t size, int fleet);
