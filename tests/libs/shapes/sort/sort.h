/* Values of several sorts in one type, and a cursor that only one sort has. */
#ifndef SORT_H
#define SORT_H

#include <stdlib.h>

typedef struct sort_value sort_value;
typedef struct sort_cursor sort_cursor;

sort_value* sort_parse(const char* text);
int sort_is_array(const sort_value* value);
int sort_weight(const sort_value* value);
sort_cursor* sort_array_new_cursor(const sort_value* value);
int sort_array_at(const sort_value* value, const sort_cursor* cursor);
void sort_cursor_free(sort_cursor* cursor);
void sort_free(sort_value* value);

#endif
