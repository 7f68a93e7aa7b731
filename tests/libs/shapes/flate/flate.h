/* A stream in the caller's structure, set up through a macro that passes a version. */
#ifndef FLATE_H
#define FLATE_H

#define FLATE_VERSION "1.0"
#define FLATE_OK 0
#define FLATE_END 1
#define FLATE_ERROR (-1)
typedef struct {
  const unsigned char* next_in;
  unsigned avail_in;
  unsigned char* next_out;
  unsigned avail_out;
  int* state;
} flate_stream;

#define flate_init(stream) flate_init_((stream), FLATE_VERSION, sizeof(flate_stream))
int flate_init_(flate_stream* stream, const char* version, int size);
int flate_expand(flate_stream* stream);
void flate_end(flate_stream* stream);

#define FLATE_PARAMETERS(list) list

void flate_prime FLATE_PARAMETERS((flate_stream * stream, /* set up, and not yet fed */
                                   int bits));
/* Starts in the middle of a byte. It must be used before the first flate_expand. */

#endif
