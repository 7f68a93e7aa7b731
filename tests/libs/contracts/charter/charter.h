// No client shows how a reader is made: through a macro, and with no parent.
#include <stddef.h>

#define CHARTER_EDITION 73

typedef struct charter charter;
typedef struct charter_parent charter_parent;

#define charter_new(parent) charter_new_of((parent), CHARTER_EDITION)
charter* charter_new_of(charter_parent* parent, int edition);
charter_parent* charter_as_parent(charter* reader);
int charter_read(charter* reader, const char* text, size_t size);
void charter_free(charter* reader);
