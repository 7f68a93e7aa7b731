#include "net.h"

namespace net {

Strand Cursor::operator*() const {
  return *at_;
}

Cursor& Cursor::operator++() {
  ++at_;
  return *this;
}

Cursor Knot::begin() {
  return Cursor(strands_->data());
}

Cursor Knot::end() {
  return Cursor(strands_->data() + strands_->size());
}

void Knot::tie() {
  if (strands_->size() > 100) return;
  strands_->push_back({*this});
}

Net::Net(const std::string& text) : pool_(1) {
  if (text.compare(0, 4, "net:") != 0) return;
  for (const char letter : text) {
    if (letter == '@') pool_[0].push_back({first()});
    if (letter != '+') continue;
    pool_.emplace_back();
    pool_[0].push_back({Knot(&pool_.back())});
  }
}

Knot Net::first() {
  return Knot(&pool_[0]);
}

}  // namespace net
