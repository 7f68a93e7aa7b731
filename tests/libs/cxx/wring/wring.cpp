#include "wring.h"

void wring::pack(const char* data, size_t size, std::string* packed) {
  for (size_t at = 0, run = 0; at < size; at += run) {
    for (run = 1; at + run < size && data[at + run] == data[at] && run < 9;) ++run;
    *packed += {static_cast<char>('0' + run), data[at]};
  }
}

bool wring::unpack(const char* data, size_t size, std::string* plain) {
  for (size_t at = 0; at < size; at += 2) {
    if (at + 1 == size || data[at] < '1' || data[at] > '9') return false;
    plain->append(data[at] - '0', data[at + 1]);
  }
  return true;
}

bool wring::scatter(const char* data, size_t size, const iovec* buffers, size_t count) {
  size_t buffer = 0;
  for (size_t at = 0, used = 0; at < size && data[at] != '#'; ++at) {
    if (buffer < count && used == buffers[buffer].iov_len) {
      ++buffer;
      used = 0;
    }
    if (buffer == count) return false;
    static_cast<char*>(buffers[buffer].iov_base)[used++] = data[at];
  }
  return true;
}
