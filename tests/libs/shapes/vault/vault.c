#include "vault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct vault {
  char path[256];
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

void vault_discard(vault* archive) {
  free(archive);
}
