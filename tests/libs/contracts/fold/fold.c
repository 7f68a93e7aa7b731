#include "fold.h"

static int count_mixed(int small, int digits) {
  return small + digits;
}

int fold_count(const unsigned char* data, size_t size, fold_mode mode) {
  int small = 0;
  int capital = 0;
  int digits = 0;
  for (size_t i = 0; mode & FOLD_TO_ZERO ? data[i] != 0 : i < size; i++) {
    if (data[i] > '~') return -1;
    if (mode & FOLD_SMALL && data[i] >= 'a') small++;
    if (mode & FOLD_CAPITAL && data[i] >= 'A' && data[i] <= 'Z') capital++;
    if (mode & FOLD_DIGIT && data[i] >= '0' && data[i] <= '9') digits++;
  }
  return small > 0 && digits > 0 ? count_mixed(small, digits) : small + capital + digits;
}
