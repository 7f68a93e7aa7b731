#include "scan.h"

size_t scan_pair(const char* text, size_t size) {
  size_t at = 0;
  while (at < size && text[at] >= 'a' && text[at] <= 'z') at++;
  if (at == 0 || at == size || text[at] != '=') return 0;
  while (at < size && text[at] != '\n') at++;
  return at < size ? at + 1 : at;
}
