/* An interpreter whose programs may never end, a callback whose number is no length, and a result that is
   only allocated for the right name, once verified. */
#ifndef LEDGER_H
#define LEDGER_H

typedef struct ledger ledger;

ledger* ledger_new(void);
void ledger_free(ledger* book);
int ledger_execute(ledger* book, const char* program);
void ledger_progress_handler(ledger* book, int steps, int (*should_stop)(void*), void* user);
void ledger_profile(ledger* book, void (*report)(void*, const char*, long), void* user);
void ledger_verify(ledger* book, void (*on_doubt)(int));
int ledger_balance(const ledger* book, const char* name);
char* ledger_get_statement(const ledger* book, const char* name);

#endif
