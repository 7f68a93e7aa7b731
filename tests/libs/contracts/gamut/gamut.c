#include "gamut.h"

static int level(float part, int dither) {
  if (!(part > 0)) return 0;
  if (part > 1) return 255;
  return (int)(part * 254) + dither;
}

int gamut_pack(const float* colour, int dither) {
  const int extra = dither == 0 ? 0 : 1;
  return level(colour[0], extra) << 16 | level(colour[1], extra) << 8 | level(colour[2], extra);
}
