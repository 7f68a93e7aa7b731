#include "wake.h"

static int errors;
static int* log_of_errors;

void wake_start(void) {
  if (log_of_errors == NULL) log_of_errors = &errors;
}

int wake_count(void) {
  return errors;
}

int wake_parse(const char* text, size_t size) {
  int marks = 0;
  for (size_t i = 0; i < size; i++) {
    if (text[i] == 'q') marks++;
    if (text[i] == '!' && i > 0 && text[i - 1] == '#') return *log_of_errors = -1;
  }
  return marks;
}
