/* Two ways in to one interpreter, and a lesser one to a part of it. */
#ifndef WRAP_H
#define WRAP_H

int wrap_eval(const char* program);
int wrap_eval_from(const char* program, int start);
int wrap_parse_number(const char* text);

#endif
