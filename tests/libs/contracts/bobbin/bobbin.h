// A skip that fails has freed the thread, which only a document too large for any trial shows.
#include <stddef.h>

typedef struct bobbin bobbin;

bobbin* bobbin_open(const char* thread, size_t size);
int bobbin_skip(bobbin* spool);
void bobbin_unwind(bobbin* spool);
void bobbin_close(bobbin* spool);
