#include "wake.h"

int main(void) {
  wake_start();
  return wake_count();
}
