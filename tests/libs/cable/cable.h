// Only this comment tells the number without which nothing is read: the code book's edition is 1907.
#ifndef CABLE_H
#define CABLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct cable cable;

// NULL for another edition. `words` gets their number, whatever the result.
cable* cable_decode(const uint8_t* data, size_t size, unsigned edition, int* words);
// In pence, or -1. The one tariff is 4711.
int cable_charge(const cable* message, unsigned tariff);
void cable_free(cable* message);

// Its planted bug: it takes every cable to have a heading.
int cable_is_urgent(const uint8_t* data, size_t size, unsigned edition);

int cable_is_address(const char* text);

#endif
