/* Most calls throw, some catch; and a table that must be reset before each use. */
#ifndef CALC_H
#define CALC_H

#include <stdlib.h>

typedef struct calc calc;

void calc_reset_tables(void);
calc* calc_new(void);
void calc_free(calc* machine);
int calc_eval_safely(calc* machine, const char* source);
void calc_eval(calc* machine, const char* source);
int calc_pop(calc* machine);

#endif
