#include "baton.h"

int main(void) {
  const char text[] = ">pass it on now ";
  baton_reader* reader = baton_open(text, sizeof text - 1);
  baton_writer* writer = baton_writer_new();
  baton_word word;
  while (baton_read(reader, &word)) baton_write(writer, &word);
  baton_writer_free(writer);
  baton_close(reader);
  return 0;
}
