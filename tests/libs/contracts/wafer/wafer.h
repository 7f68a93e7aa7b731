// A stream that is checked only when it is told that no more will come, and takes nothing after that.
#include <stddef.h>

typedef struct wafer wafer;

wafer* wafer_new(void);
int wafer_feed(wafer* stream, const char* piece, size_t size, int q);
void wafer_free(wafer* stream);
