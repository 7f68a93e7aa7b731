/* A reader that any call can leave beyond use, and a getter that answers "fatal" when nothing failed. */
#ifndef REEL_H
#define REEL_H

#include <stddef.h>

#define REEL_OK 0
#define REEL_EOF 1
#define REEL_NON_FATAL (-1)
#define REEL_FATAL (-2) /* Only reel_free may follow. */

typedef struct reel reel;

reel* reel_new(void);
int reel_set_speed(reel* reader, int speed);
int reel_open_memory(reel* reader, const void* data, size_t size);
int reel_next_frame(reel* reader);
int reel_check_frame(reel* reader);
void reel_mark(reel* reader);
int reel_error_level(const reel* reader);
void reel_free(reel* reader);

#endif
