/* Text must end with a zero, and a label stands before it. */
#ifndef WORD_H
#define WORD_H

int word_parse(const char* name, const char* text);

#endif
