/* A table of handlers, and a result whose references are counted by "get" and "put". */
#ifndef EVENT_H
#define EVENT_H

#include <stddef.h>

typedef struct event_log event_log;
typedef struct {
  int (*on_word)(void* user, const char* text, size_t length);
  void (*on_space)(void* user);
} event_handlers;

event_log* event_parse(event_log* parent, const event_handlers* handlers, const char* data, size_t size);
event_log* event_log_new(void);
int event_log_words(const event_log* log);
int event_log_to_file(const event_log* log, const char* filename);
int event_log_put(event_log* log);

#endif
