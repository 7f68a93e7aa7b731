// One type serves for unloading and for loading.
#include <stddef.h>

typedef struct ferry {
  const unsigned char* cargo;
  size_t left;
  int loads, sunk, crates;
} ferry;
typedef struct ferry_crate ferry_crate;

ferry* ferry_open(const unsigned char* cargo, size_t size);
ferry* ferry_new(void);
void ferry_free(ferry* boat);

// NULL after the last.
ferry_crate* ferry_next(ferry* boat);
int ferry_weight(const ferry_crate* crate);
// Only on a ferry from ferry_new.
int ferry_stow(ferry* boat, ferry_crate* crate);
