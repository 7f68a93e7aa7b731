// What sort of thing each of the API's structures is.
#pragma once

#include "learn/facts/facts.h"
#include "learn/flow/labels.h"

namespace lorimer::flow {

enum class Sort {
  /// The library hands it out.
  kHandle,
  /// The caller provides the memory; the library sets it up, or tears it down.
  kState,
  /// Fields that the caller fills in or reads.
  kPlain,
};

struct Object {
  std::string name;
  Sort sort = Sort::kHandle;
  /// Some function's name says that it sets one up.
  bool has_initializer = false;
  /// One says "init" or "create", so that "open" and "close" mean something else.
  bool has_plain_initializer = false;
  bool has_callbacks = false;
  std::optional<StreamFields> stream;
};

class Objects {
 public:
  explicit Objects(const facts::Facts& facts);

  /// Of a structure or an opaque typedef that some public function takes or returns.
  const Object& of(const facts::Shape& shape) const { return objects_.at(shape.name); }

 private:
  std::map<std::string, Object> objects_;
};

}  // namespace lorimer::flow
