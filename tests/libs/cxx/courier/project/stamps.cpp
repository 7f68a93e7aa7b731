#include "courier.h"

int courier::postage(const std::string& address) {
  const std::string padded = address + " ";
  return static_cast<int>((padded + address).size());
}
