/* One enumeration holds the errors and the modes. A context reads only in the mode for that. */
#ifndef VALVE_H
#define VALVE_H

#include <stddef.h>

typedef enum { VALVE_FINE, VALVE_BROKEN, VALVE_MISUSED, VALVE_OUT = 257, VALVE_IN = 258 } valve_word;
typedef struct valve valve;

valve* valve_new(valve_word mode);
void valve_load(valve* context, const unsigned char* data, size_t size);
void valve_free(valve* context);

#endif
