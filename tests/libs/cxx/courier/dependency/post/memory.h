#pragma once

#include <post/source.h>

#include <cstddef>
#include <string>

namespace post {

class Memory : public Source {
 public:
  Memory(const char* data, size_t size) : bytes_(data, size) {}
  int next() override { return at_ < bytes_.size() ? static_cast<unsigned char>(bytes_[at_++]) : -1; }

 private:
  std::string bytes_;
  size_t at_ = 0;
};

}  // namespace post
