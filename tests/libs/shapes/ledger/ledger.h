/* An interpreter whose programs may never end, callbacks whose number is not the length of the text
   before it, and a result that is only allocated for the right name, once verified. */
#ifndef LEDGER_H
#define LEDGER_H

#include <stddef.h>

typedef struct ledger ledger;

ledger* ledger_new(void);
void ledger_free(ledger* book);
int ledger_execute(ledger* book, const char* program);
void ledger_progress_handler(ledger* book, int steps, int (*should_stop)(void*), void* user);
void ledger_profile(ledger* book, void (*report)(void*, const char*, size_t), void* user);
void ledger_close_hook(ledger* book, void (*on_close)(void*, const char*, int), void* user);
void ledger_set_order(ledger* book, int (*order)(void*, size_t, const void*, size_t, const void*));
void ledger_verify(ledger* book, void (*on_doubt)(int));
int ledger_balance(const ledger* book, const char* name);
char* ledger_get_statement(const ledger* book, const char* name);

/* Both sizes are the image's. */
int ledger_restore(ledger* book, const char* schema, unsigned char* image, long size_used, long size_in_all);
/* `entry` points into the page. */
int ledger_parse_entry(const char* entry, const char* page, int page_size);

#endif
