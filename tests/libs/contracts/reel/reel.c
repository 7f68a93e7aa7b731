#include "reel.h"

static int weigh_spliced(const char* frame, const char* stop) {
  return frame + 1 < stop && frame[1] == '+' ? 3 : 2;
}

int reel_count(const char* text, const char* stop, const char* from, const char* to) {
  if (text == stop || *text != 'R' || from < text || to > stop) return -1;
  int frames = 0;
  for (const char* at = from; at < to; at++) {
    if (*at == '|') frames++;
    if (*at == '/') frames += weigh_spliced(at, stop);
  }
  return frames;
}
