#include "ticket.h"

int main(void) {
  ticket* held = ticket_parse("Tab7rsx", 7);
  if (held == NULL) return 1;
  const int stamped = ticket_stamp(held);
  ticket_free(held);
  return stamped != 1;
}
