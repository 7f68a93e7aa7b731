#include "crate.h"

#include <stdlib.h>

struct crate_member {
  int name, content;
};

struct crate {
  const unsigned char* data;
  size_t size, at;
  int count;
  crate_member member;
};

crate* crate_open(const unsigned char* data, size_t size) {
  if (size < 2 || data[0] != 'C') return NULL;
  crate* archive = malloc(sizeof *archive);
  *archive = (crate){data, size, 1, 0, {0, -1}};
  return archive;
}

const crate_member* crate_next(crate* archive) {
  archive->member.content = -1;
  if (archive->at + 2 > archive->size) return NULL;
  const int name = archive->data[archive->at++];
  if (name < 'a' || name > 'z') return NULL;
  if (name == 'd') archive->count++;
  if (name == 'l' && archive->count > 0) archive->count--;
  archive->member = (crate_member){name, archive->data[archive->at++]};
  return &archive->member;
}

int crate_member_name(const crate_member* member) {
  return member->name;
}

__attribute__((noinline)) static long expand(crate_member* member, unsigned char* buffer) {
  buffer[0] = (unsigned char)member->content;
  member->content = -1;
  return 1;
}

long crate_read(crate* archive, void* buffer, size_t size) {
  return archive->member.content < 0 || size == 0 ? 0 : expand(&archive->member, buffer);
}

crate_index* crate_make_index(const crate* archive) {
  long* block = calloc(1, sizeof(long) + sizeof(crate_index));
  crate_index* index = (crate_index*)(block + 1);
  index->members = archive->count;
  return index;
}

void crate_close(crate* archive) {
  free(archive);
}

void crate_discard(void* data) {
  if (data != NULL) free((long*)data - 1);
}
