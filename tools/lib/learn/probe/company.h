// A client may set an object up in one function and use it in another, so that no story has both calls. The
// order of the calls in its file still tells which belong together.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

class Company {
 public:
  explicit Company(const Bench& bench);

  /// The setters that stand closest before the call.
  Strings forerunners_of(const std::string& function) const;

  /// One type may serve several sorts of object, such as readers and writers, each with its own releaser.
  /// Whether clients keep the function to other sorts than the maker's.
  bool is_foreign(const std::string& function, const std::string& maker) const;
  /// The same for the objects on the protocol's path.
  bool is_foreign(const std::string& function, const Protocol& protocol) const;

 private:
  /// The makers of its kind of object that make another sort.
  const Strings& strangers_to(const std::string& maker) const;

  const Bench& bench_;
  std::map<std::string, std::vector<const contracts::Contract*>> calls_by_file_;
  mutable std::map<std::string, Strings> strangers_;
};

}  // namespace lorimer::probe
