#include "wafer.h"

int main(void) {
  static const char text[] = "(crisp(cream)crisp(cream)crisp)";
  wafer* stream = wafer_new();
  const int status = wafer_feed(stream, text, sizeof text - 1, 1);
  wafer_free(stream);
  return status;
}
