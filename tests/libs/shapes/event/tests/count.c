#include "../event.h"

int main(void) {
  const event_handlers none = {0};
  return event_log_put(event_parse(NULL, &none, "word", 4));
}
