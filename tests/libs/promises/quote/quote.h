/* Text in quotes, with backslashes. Free of bugs until a test replaces a marked line. */
#ifndef QUOTE_H
#define QUOTE_H

#include <stddef.h>

typedef struct quote quote;

quote* quote_parse(const char* text, size_t size);
/* The caller frees the text of each. */
char* quote_print(const quote* quoted);
/* With a space at each end, for people to read. */
char* quote_print_pretty(const quote* quoted);
void quote_free(quote* quoted);

#endif
