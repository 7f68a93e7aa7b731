#include <cstdio>

#include "reel.hpp"

int main() {
  const std::string runs = "3a2(b2(cd))e";
  std::string text;
  if (reel::expand(runs.begin(), runs.end(), text)) std::puts(text.c_str());
}
