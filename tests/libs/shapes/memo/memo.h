/* One function takes a format, and one writes a file. */
#ifndef MEMO_H
#define MEMO_H

#include <stdio.h>
#include <stdlib.h>

typedef struct memo memo;

memo* memo_parse(const char* text);
int memo_printf(memo* page, const char* format, ...);
int memo_save(const memo* page, const char* path);
void memo_free(memo* page);

#endif
