// Nothing says that the title is the name of a file, and only a later call opens it.
#pragma once

#include <string>

class Atlas {
 public:
  explicit Atlas(const std::string& title);
  bool unfold();

 private:
  std::string title_;
  int towns_ = 0;
  int rivers_ = 0;
};
