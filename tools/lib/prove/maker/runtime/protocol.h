// A maker's driver reads jobs from standard input, and writes a uint32_t size and the bytes for each.
#pragma once

#include <stdint.h>

enum {
  /// The room that a maker gets for one document.
  kMakerCapacity = 16384,
  kMakerCpuSeconds = 2,
  /// The exit status after a maker has claimed more than its room.
  kMakerFlooded = 90,
};

/// It is followed by `size` bytes to mutate. With none, a document is generated.
struct MakerJob {
  uint32_t seed;
  uint32_t size;
};
