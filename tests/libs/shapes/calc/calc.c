#include "calc.h"

#include <setjmp.h>
#include <stdlib.h>

struct calc {
  jmp_buf* trap;
  int depth;
};

static int letters;

static void fail(calc* machine) {
  if (machine->trap == NULL) abort();
  longjmp(*machine->trap, 1);
}

void calc_reset_tables(void) {
  letters = 0;
}

calc* calc_new(void) {
  return calloc(1, sizeof(calc));
}

void calc_free(calc* machine) {
  free(machine);
}

int calc_pop(calc* machine) {
  if (machine->depth == 0) fail(machine);
  return --machine->depth;
}

void calc_eval(calc* machine, const char* source) {
  for (; *source != 0 && letters < 500; source++, letters++) {
    if (*source == '+') {
      calc_pop(machine);
    } else {
      machine->depth++;
    }
  }
}

int calc_eval_safely(calc* machine, const char* source) {
  jmp_buf trap;
  machine->trap = &trap;
  if (setjmp(trap) != 0) {
    machine->trap = NULL;
    return 1;
  }
  calc_eval(machine, source);
  machine->trap = NULL;
  return 0;
}
