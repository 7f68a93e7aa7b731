// One type for two sorts of object. Making a sender runs much code, but a sender unwraps nothing.
#include <stddef.h>

typedef struct parcel parcel;

parcel* parcel_new_receiver(void);
parcel* parcel_new_sender(void);
int parcel_unwrap(parcel* end, const char* text, size_t size);
void parcel_free(parcel* end);
