/* Some inputs make it write a file. */
#ifndef SCRIPT_H
#define SCRIPT_H

int script_execute(const char* text);

#endif
