// The document enters only through a variadic setter, which the rules cannot call.
#ifndef PARCEL_H
#define PARCEL_H

#include <stddef.h>
#include <stdint.h>

typedef struct parcel parcel;
// The label is NULL for an item without one.
typedef void (*parcel_listener)(const char* label, size_t size);

enum {
  PARCEL_CONTENT,  // const uint8_t *, size_t
  PARCEL_LISTENER  // parcel_listener
};

parcel* parcel_new(void);
void parcel_set(parcel* box, int what, ...);
// The weight, or -1.
int parcel_open(parcel* box);
void parcel_free(parcel* box);

int parcel_is_postcode(const char* text);

#endif
