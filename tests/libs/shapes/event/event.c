#include "event.h"

#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>

struct event_log {
  int references;
  int words;
};

static void count_word(event_log* log) {
  log->words++;
}

event_log* event_parse(event_log* parent, const event_handlers* handlers, const char* data, size_t size) {
  event_log* log = parent != NULL ? parent : calloc(1, sizeof *log);
  log->references = 1;
  for (size_t i = 0; i < size; i++) {
    if (data[i] == ' ') {
      handlers->on_space(NULL);
    } else if (handlers->on_word != NULL && handlers->on_word(NULL, data + i, 1) >= 0) {
      count_word(log);
    }
  }
  return log;
}

event_log* event_log_new(void) {
  return calloc(1, sizeof(event_log));
}

int event_log_words(const event_log* log) {
  return log->words;
}

int event_log_to_file(const event_log* log, const char* filename) {
  int flags = O_WRONLY | O_CREAT;
  return log->words > 0 ? open(filename, flags, 0600) : -1;
}

int event_log_put(event_log* log) {
  if (--log->references > 0) return 0;
  free(log);
  return 1;
}
