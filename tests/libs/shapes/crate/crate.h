/* An archive. A member's content can only be read in its turn, and one function releases every kind of list.
 */
#ifndef CRATE_H
#define CRATE_H

#include <stddef.h>

typedef struct crate crate;
typedef struct crate_member crate_member;
typedef struct {
  int members;
} crate_index;

crate* crate_open(const unsigned char* data, size_t size);
/* NULL at the end. */
const crate_member* crate_next(crate* archive);
int crate_member_name(const crate_member* member);
long crate_read(crate* archive, void* buffer, size_t size);
crate_index* crate_make_index(const crate* archive);
void crate_close(crate* archive);
void crate_discard(void* data);

#endif
