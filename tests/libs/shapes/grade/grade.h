/* A program whose inner functions rely on a check that main makes between them. */
#ifndef GRADE_H
#define GRADE_H

#include <stdio.h>

typedef struct sheet sheet;

sheet* sheet_read(FILE* file);
int sheet_grade(const sheet* marks);
void sheet_raise(sheet* marks);
void sheet_free(sheet* marks);

#endif
