#include "mould.h"

int main(void) {
  static const unsigned char reading[] = {1, '7', 200, 0, 255, 3, 4, 5};
  mould_node* layouts = NULL;
  mould_node* record = NULL;
  if (mould_load("layouts.txt", &layouts) != 0 || mould_create(layouts, "reading", &record) != 0) return 1;
  int status = mould_decode(&record, reading, sizeof reading);
  mould_delete(&record);
  mould_delete(&layouts);
  return status;
}
