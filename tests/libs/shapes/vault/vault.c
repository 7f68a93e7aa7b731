#include "vault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct vault {
  char path[256];
  int mode;
  int (*first_byte)(const char* path);
};

static int read_first_byte(const char* path) {
  FILE* file = fopen(path, "r");
  if (file == NULL) return EOF;
  const int byte = fgetc(file);
  fclose(file);
  return byte;
}

void vault_error_init(vault_error* error) {
  error->text = NULL;
}
void vault_error_fini(vault_error* error) {
  free(error->text);
}

vault* vault_open(const char* path, vault_error* error) {
  vault* archive = calloc(1, sizeof *archive);
  snprintf(archive->path, sizeof archive->path, "%s", path);
  archive->first_byte = read_first_byte;
  if (archive->first_byte(archive->path) == 'V') return archive;
  if (error != NULL) error->text = strdup("no vault");
  free(archive);
  return NULL;
}

void vault_set_mode(vault* archive, int mode) {
  archive->mode = mode;
}

void vault_verify(const vault* archive, char* error_text) {
  error_text[0] = archive->mode == 0 ? '\0' : '?';
  error_text[1] = '\0';
}

int vault_index_open(const char* filename, vault_index* index) {
  snprintf(index->path, sizeof index->path, "%s", filename);
  index->version = read_first_byte(index->path);
  return index->version == EOF ? -1 : 0;
}

void vault_discard(vault* archive) {
  free(archive);
}

struct vault_item {
  unsigned long left;
};

static long end_of_item(void) {
  return 0;
}

vault_item* vault_item_new(const vault* archive) {
  vault_item* item = malloc(sizeof *item);
  item->left = 300000;
  return item;
}

long vault_item_read(vault_item* item, char* buffer, unsigned long size) {
  if (item->left == 0) return end_of_item();
  if (size > item->left) size = item->left;
  memset(buffer, 'v', size);
  item->left -= size;
  return (long)size;
}

void vault_item_free(vault_item* item) {
  free(item);
}
