/* A speech decoder. A frame always has twelve bytes, and gives twelve samples. */
#ifndef MURMUR_H
#define MURMUR_H

typedef struct murmur murmur;

murmur* murmur_new(void);
int murmur_decode(murmur* state, unsigned char* frame, short* samples);
void murmur_free(murmur* state);

#endif
