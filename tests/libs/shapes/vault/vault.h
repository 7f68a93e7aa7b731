/* A file that is opened through a pointer, errors in a structure, and items read in pieces. */
#ifndef VAULT_H
#define VAULT_H

typedef struct vault vault;
typedef struct vault_item vault_item;
typedef struct {
  char* text;
} vault_error;
typedef struct {
  char path[256];
  int version;
} vault_index;

void vault_error_init(vault_error* error);
void vault_error_fini(vault_error* error);
vault* vault_open(const char* path, vault_error* error);
void vault_set_mode(vault* archive, int mode);
void vault_verify(const vault* archive, char* error_text);
int vault_index_open(const char* filename, vault_index* index);
void vault_discard(vault* archive);
vault_item* vault_item_new(const vault* archive);
long vault_item_read(vault_item* item, char* buffer, unsigned long size);
void vault_item_free(vault_item* item);

#endif
