#include "mould.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct mould_node {
  char text[256];
  int is_record;
  long sum;
};

int mould_load(const char* file, mould_node** layouts) {
  FILE* stream = fopen(file, "r");
  if (stream == NULL) return 1;
  mould_node* node = calloc(1, sizeof *node);
  fread(node->text, 1, sizeof node->text - 1, stream);
  fclose(stream);
  if (strncmp(node->text, "layouts\n", 8) != 0) {
    free(node);
    return 1;
  }
  *layouts = node;
  return 0;
}

int mould_create(mould_node* layouts, const char* name, mould_node** record) {
  const char* line = strlen(name) < 4 ? NULL : strstr(layouts->text, name);
  if (line == NULL || line[strlen(name)] != '=') return 1;
  *record = calloc(1, sizeof **record);
  (*record)->is_record = 1;
  line += strlen(name) + 1;
  memcpy((*record)->text, line, strcspn(line, "\n"));
  return 0;
}

static int decoded_field(mould_node* record, char type, unsigned char byte) {
  if (type == 'b' && byte > 1) return 0;
  if (type == 'd' && (byte < '0' || byte > '9')) return 0;
  record->sum += type == 'n' ? -byte : byte;
  return 1;
}

int mould_decode(mould_node** record, const unsigned char* bytes, size_t size) {
  if (*record == NULL || !(*record)->is_record) return 1;
  for (size_t i = 0; (*record)->text[i] != '\0'; i++) {
    if (i == size || !decoded_field(*record, (*record)->text[i], bytes[i])) {
      mould_delete(record);
      return 1;
    }
  }
  return 0;
}

int mould_check(mould_node** record) {
  if ((*record)->sum != 200) return 0;
  mould_delete(record);
  return 1;
}

void mould_delete(mould_node** node) {
  free(*node);
  *node = NULL;
}
