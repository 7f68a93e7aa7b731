/* Adds up digits. The library must be started before any other call. */
#ifndef CRANK_H
#define CRANK_H

int crank_start(int base);
int crank_base(void);
int crank_sum(const char* text);
void crank_stop(void);

#endif
