/* A decoder that writes 4 bytes for each channel of each frame. Its client only has mono. */
#ifndef CHORD_H
#define CHORD_H

#include <stddef.h>

typedef struct chord chord;

chord* chord_open(const unsigned char* data, size_t size);
int chord_channels(const chord* sound);
unsigned chord_read(chord* sound, void* samples, unsigned count);
void chord_close(chord* sound);

#endif
