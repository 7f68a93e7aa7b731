// Statistics for comparing fuzzers. Coverage is far from normally distributed, so all of it is by ranks.
#pragma once

#include <vector>

#include "base/record.h"

namespace lorimer::statistics {

using Sample = std::vector<double>;

inline constexpr double kSignificance = 0.05;

struct Median {
  double value = 0;
  /// Two of the sample's values that enclose the true median with probability `confidence`.
  double low = 0;
  double high = 0;
  /// The least that reaches 0.95; with fewer than six values, the most that they allow.
  double confidence = 0;
  LORIMER_FIELDS(value, low, high, confidence)
};

/// All zeros for an empty sample.
Median median(Sample sample);

struct RankTest {
  /// Mann-Whitney's U of the first sample.
  double u = 0;
  /// Two-sided. Exact, ties included, for up to 100 values; from the normal approximation beyond.
  double p = 1;
  /// Vargha and Delaney's effect size: how likely a value of the first sample beats one of the second.
  double a12 = 0.5;
  /// Whether samples of these sizes can be significantly different at all.
  bool enough_trials = false;
  LORIMER_FIELDS(u, p, a12, enough_trials)
};

RankTest mann_whitney(const Sample& first, const Sample& second);

/// Of positive values.
double geometric_mean(const Sample& sample);

}  // namespace lorimer::statistics
