/* Success is 1, and the handle comes back through a parameter. */
#ifndef STATUS_H
#define STATUS_H

#include <stddef.h>
#include <stdlib.h>

#define STATUS_FAILED 0
#define STATUS_OK 1
typedef struct status_doc status_doc;

int status_load(const unsigned char* data, size_t size, status_doc** doc);
int status_weight(const status_doc* doc);
void status_free(status_doc* doc);

#endif
