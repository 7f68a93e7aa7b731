/* Is lent some bytes, and reads one mark from them at each call. */
#ifndef SPOOL_H
#define SPOOL_H

typedef struct spool spool;

spool* spool_new(void);
void spool_lend(spool* reader, unsigned char* first, unsigned char* last);
/* Returns 0 once the bytes are used up. */
int spool_next(spool* reader, unsigned char* mark);
void spool_free(spool* reader);

#endif
