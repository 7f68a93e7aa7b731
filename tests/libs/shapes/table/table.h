/* It needs its run-time data. */
#ifndef TABLE_H
#define TABLE_H

#include <stddef.h>

typedef struct table table;

table* table_open(void);
int table_load(table* rules, const char* path);
int table_scan(table* rules, const unsigned char* data, size_t size);
int table_list(table* rules, const char* path);
void table_close(table* rules);

#endif
