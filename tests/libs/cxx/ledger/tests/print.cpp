#include <iostream>

#include "ledger.h"

int main() {
  try {
    std::cout << *ledger::Book::read("tea -3 #food\nbook -20\n");
  } catch (const ledger::SyntaxError&) {
    return 1;
  }
}
