#include "folio.h"

int main() {
  folio::Page page;
  folio::Printer printer;
  if (!page.load("P:a word", 8)) return 1;
  page.print(&printer);
  return 0;
}
