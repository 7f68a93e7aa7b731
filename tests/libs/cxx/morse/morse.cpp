#include "morse.h"

#include <istream>
#include <stdexcept>

int morse::decode(std::istream& file) {
  int letters = 0;
  int signs = 0;
  for (char sign = 0; file.get(sign);) {
    if (sign == '.' || sign == '-') {
      if (++signs > 5) throw std::runtime_error("the letter is too long");
    } else if (sign == ' ' && signs > 0) {
      ++letters;
      signs = 0;
    } else if (sign != '/') {
      throw std::runtime_error("that is no sign");
    }
  }
  return letters;
}
