/* A ticket with several legs. Each ticket is stamped once. */
#ifndef TICKET_H
#define TICKET_H

#include <stddef.h>

typedef struct ticket ticket;

ticket* ticket_parse(const char* data, size_t size);
/* Returns 1 if there was a leg to stamp. */
int ticket_stamp(ticket* held);
void ticket_free(ticket* held);

#endif
