// Run lengths. The results go to a string, or to a vector of buffers.
#pragma once

#include <sys/uio.h>

#include <string>

namespace wring {

void pack(const char* data, size_t size, std::string* packed);
bool unpack(const char* data, size_t size, std::string* plain);
bool scatter(const char* data, size_t size, const iovec* buffers, size_t count);

}  // namespace wring
