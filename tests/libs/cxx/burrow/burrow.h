// Rooms within rooms, read from text such as "hall(den)(store(seeds))".
#pragma once

#include <string>
#include <vector>

namespace burrow {

class Room {
 public:
  bool dig(const std::string& plan);
  /// The room of that name, or an empty one.
  const Room& find(const std::string& name) const;
  int depth() const;
  int letters() const;

 private:
  const char* dig_from(const char* at, int level);

  std::string name_;
  std::vector<Room> rooms_;
};

}  // namespace burrow
