// Whose turn it is. Time goes to the harnesses that still gain, and none is ever given up.
#pragma once

#include <cstddef>
#include <vector>

namespace lorimer::hunt {

class Rota {
 public:
  struct Turn {
    size_t runner = 0;
    double seconds = 0;
  };

  /// `seconds` is the time to be shared, over all cores.
  Rota(size_t runners, double seconds);

  /// Each runner has a short turn first.
  Turn next();

  /// `warm` says that the fuzzer got well past loading its corpus. If not, its next turn is longer.
  void report(const Turn& turn, size_t new_inputs, bool warm);

 private:
  struct Runner {
    int turns = 0;
    double turn_seconds = 0;
    /// New inputs for a second, the latest turn counting half.
    double gain = 0;
    /// Its time so far, each turn divided by its weight then. The lowest runs next.
    double debt = 0;
  };

  double weight_of(const Runner& runner) const;

  double seconds_;
  std::vector<Runner> runners_;
};

}  // namespace lorimer::hunt
