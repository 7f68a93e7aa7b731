#include "grade.h"

#include <stdlib.h>

struct sheet {
  int mark;
  char grades[4];
};

sheet* sheet_read(FILE* file) {
  if (fgetc(file) != 'G') return NULL;
  sheet* marks = calloc(1, sizeof(sheet));
  if (fgetc(file) == 'G') marks->mark = 4;
  return marks;
}

int sheet_grade(const sheet* marks) {
  return marks->grades[marks->mark];
}

void sheet_raise(sheet* marks) {
  marks->mark++;
}

void sheet_free(sheet* marks) {
  free(marks);
}

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  sheet* marks = file != NULL ? sheet_read(file) : NULL;
  return marks != NULL && marks->mark < 4 ? sheet_grade(marks) : 1;
}
