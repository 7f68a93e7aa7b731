// A record is decoded into an empty one, which is made from a layout that a file defines.
#include <stddef.h>

typedef struct mould_node mould_node;

int mould_load(const char* file, mould_node** layouts);
int mould_create(mould_node* layouts, const char* name, mould_node** record);
/// Releases the record if the bytes do not fit it.
int mould_decode(mould_node** record, const unsigned char* bytes, size_t size);
/// Releases a record whose fields add up to 200.
int mould_check(mould_node** record);
void mould_delete(mould_node** node);
