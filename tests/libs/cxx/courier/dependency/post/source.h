// Another library, which is installed apart.
#pragma once

namespace post {

class Source {
 public:
  virtual ~Source() = default;
  /// -1 at the end.
  virtual int next() = 0;
};

}  // namespace post
