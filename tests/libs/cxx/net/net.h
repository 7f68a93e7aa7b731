// Knots are handles, and a strand may lead back to the knot that holds it.
#pragma once

#include <deque>
#include <string>
#include <vector>

namespace net {

struct Strand;
using Strands = std::vector<Strand>;

/// It hands out copies.
class Cursor {
 public:
  explicit Cursor(Strand* at) : at_(at) {}
  Strand operator*() const;
  Cursor& operator++();
  bool operator!=(const Cursor& other) const { return at_ != other.at_; }

 private:
  Strand* at_;
};

class Knot {
 public:
  explicit Knot(Strands* strands) : strands_(strands) {}
  Cursor begin();
  Cursor end();
  /// Adds a strand from this knot to itself.
  void tie();

 private:
  Strands* strands_;
};

struct Strand {
  Knot knot;
};

class Net {
 public:
  /// After "net:", each + is a strand to a new knot, and each @ one to the first.
  explicit Net(const std::string& text);
  Net(const Net&) = delete;
  Knot first();

 private:
  std::deque<Strands> pool_;
};

}  // namespace net
