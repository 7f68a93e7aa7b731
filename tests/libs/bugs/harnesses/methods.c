/* Keeps every contract, through function pointers and in wrapped statements. */
#include <stdint.h>

#include "note.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const struct note_reader* reader = note_reader();
  note* n =  //
      reader->open(data, size);
  if (n != NULL) {
    note_is_single(n);
    reader->close(n);
  }
  return 0;
}
