/* Counts the lines of a stream. Free of bugs until a test replaces a marked line. */
#ifndef LINES_H
#define LINES_H

#include <stddef.h>

typedef struct lines lines;

lines* lines_new(void);
/* A line ends with CR, LF or both. Returns -1 after a zero byte. */
int lines_feed(lines* counter, const char* data, size_t size);
int lines_count(const lines* counter);
int lines_letters(const lines* counter);
/* Of the latest piece alone. */
int lines_latest_size(const lines* counter);
void lines_free(lines* counter);

#endif
