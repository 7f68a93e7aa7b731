#include "abacus.h"

#include <stdlib.h>

enum { MOST_STEPS = 32 };

struct abacus {
  char steps[MOST_STEPS];
  int count;
  int is_started;
  unsigned long number;
};

abacus* abacus_new(void) {
  return calloc(1, sizeof(abacus));
}

void abacus_free(abacus* machine) {
  free(machine);
}

int abacus_compile_at_most(abacus* machine, const char* program, int most) {
  machine->count = 0;
  for (; *program != '\0' && machine->count < most && machine->count < MOST_STEPS; program++) {
    if (*program == ' ') continue;
    if (*program < 'a' || *program > 'z') return 0;
    machine->steps[machine->count++] = *program;
  }
  return machine->count > 0;
}

int abacus_compile(abacus* machine, const char* program) {
  return abacus_compile_at_most(machine, program, MOST_STEPS);
}

abacus_value abacus_zero(void) {
  return (abacus_value){.is_set = 1};
}

abacus_value abacus_last_error(abacus* machine) {
  return (abacus_value){.number = machine->count};
}

void abacus_start(abacus* machine, abacus_value input) {
  if (!input.is_set) abort();
  machine->number = input.number;
  machine->is_started = 1;
}

static unsigned long after_step(char step, unsigned long number) {
  if (step == 'a') return number + 1;
  if (step == 's') return number - 1;
  if (step == 'd') return number * 2;
  if (step == 'h') return number / 2;
  if (step == 'q') return number * number;
  return step == 'z' ? 0 : number;
}

abacus_value abacus_next(abacus* machine) {
  if (!machine->is_started) abort();
  for (int i = 0; i < machine->count; i++) machine->number = after_step(machine->steps[i], machine->number);
  return (abacus_value){1, (long)machine->number};
}
