#include "../ledger.h"

int main(void) {
  ledger* book = ledger_new();
  ledger_execute(book, "++ ++");
  const int balance = ledger_balance(book, "petty-cash");
  ledger_free(book);
  return balance == 4 ? 0 : 1;
}
