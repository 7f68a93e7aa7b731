// Opening loses its copy of the cargo unless the berth is ready: cleared, and not yet taken.
#include <stdarg.h>
#include <stddef.h>

typedef struct berth berth;

berth* berth_new(void);
void berth_clear(berth* place);
void berth_take(berth* place, int days);
int berth_open(berth* place, const char* cargo, size_t size);
int berth_note(berth* place, va_list words);
void berth_free(berth* place);
