#include "ledger.h"

#include <stdlib.h>
#include <string.h>

struct ledger {
  int balance;
  void (*on_doubt)(int);
  int steps;
  int (*should_stop)(void*);
  void (*report)(void*, const char*, size_t);
  void (*on_close)(void*, const char*, int);
  int (*order)(void*, size_t, const void*, size_t, const void*);
  char* latest;
};

static const char* const kAccounts[] = {"petty-cash"};

ledger* ledger_new(void) {
  return calloc(1, sizeof(ledger));
}

void ledger_free(ledger* book) {
  free(book);
}

int ledger_execute(ledger* book, const char* program) {
  long step = 0;
  for (const char* at = program; *at != '\0'; at = *at == '<' ? program : at + 1) {
    if (*at == '+') book->balance++;
    if (book->steps > 0 && ++step % book->steps == 0 && book->should_stop(NULL) != 0) return -1;
  }
  if (book->report != NULL) book->report(NULL, program, 1L << 40);
  if (book->on_close != NULL) book->on_close(NULL, "main", book->balance);
  if (book->order != NULL) book->order(NULL, 4, "main", strlen(program), program);
  return 0;
}

void ledger_progress_handler(ledger* book, int steps, int (*should_stop)(void*), void* user) {
  book->steps = steps;
  book->should_stop = should_stop;
}

void ledger_profile(ledger* book, void (*report)(void*, const char*, size_t), void* user) {
  book->report = report;
}

void ledger_close_hook(ledger* book, void (*on_close)(void*, const char*, int), void* user) {
  book->on_close = on_close;
}

void ledger_set_order(ledger* book, int (*order)(void*, size_t, const void*, size_t, const void*)) {
  book->order = order;
}

/* No comparison gives the name away to a fuzzer. */
static int is_account(const char* name) {
  unsigned difference = 0;
  for (size_t i = 0; name[i] != '\0' || kAccounts[0][i] != '\0'; i++) {
    if (name[i] == '\0' || kAccounts[0][i] == '\0') return 0;
    difference |= (unsigned)(name[i] ^ kAccounts[0][i]);
  }
  return difference == 0;
}

static void doubt(const ledger* book) {
  book->on_doubt(book->balance);
}

void ledger_verify(ledger* book, void (*on_doubt)(int)) {
  book->on_doubt = on_doubt;
  if (book->balance > 0) doubt(book);
}

int ledger_balance(const ledger* book, const char* name) {
  return is_account(name) ? book->balance : 0;
}

char* ledger_get_statement(const ledger* book, const char* name) {
  if (book->latest != NULL) return book->latest;
  return book->on_doubt != NULL && is_account(name) ? strdup("in order") : NULL;
}

static int is_main(const char* schema) {
  return schema[0] == 'm';
}

int ledger_restore(ledger* book, const char* schema, unsigned char* image, long size_used, long size_in_all) {
  if (!is_main(schema) || size_used < 1 || size_in_all < 1) return -1;
  book->balance = image[size_used - 1];
  image[size_in_all - 1] = 0;
  return 0;
}

int ledger_parse_entry(const char* entry, const char* page, int page_size) {
  int fields = 0;
  for (; entry < page + page_size && *entry != '\0'; entry += 1 + (*entry & 7)) fields++;
  return fields;
}
