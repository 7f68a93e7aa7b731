/* Two unrelated ways in, so that the pipeline has more than one harness to keep apart. */
#ifndef TWIN_H
#define TWIN_H

#include <stddef.h>
#include <stdint.h>

/* Parses text. Returns how deeply its brackets nest, or -1 if they do not match. */
int twin_parse_brackets(const char* text);

/* Decodes pairs of a count and a byte. Returns the decoded size, or -1 if the data is damaged. */
long twin_decode_runs(const uint8_t* data, size_t size);

#endif
