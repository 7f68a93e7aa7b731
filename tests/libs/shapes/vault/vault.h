/* A file that is opened through a pointer, and errors in a structure that the caller sets up. */
#ifndef VAULT_H
#define VAULT_H

typedef struct vault vault;
typedef struct {
  char* text;
} vault_error;

void vault_error_init(vault_error* error);
void vault_error_fini(vault_error* error);
vault* vault_open(const char* path, vault_error* error);
void vault_discard(vault* archive);

#endif
