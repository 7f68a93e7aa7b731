#include "measure/statistics/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lorimer::statistics {
namespace {

constexpr size_t kLargestExactTest = 100;

double log_choose(size_t n, size_t k) {
  const auto log_factorial = [](size_t x) { return std::lgamma(static_cast<double>(x) + 1); };
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

/// Twice each value's rank, which is a whole number even when ties share the mean of their ranks.
std::vector<size_t> doubled_ranks(const Sample& values) {
  Sample sorted = values;
  std::sort(sorted.begin(), sorted.end());
  std::vector<size_t> ranks;
  for (const double value : values) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    ranks.push_back((first - sorted.begin()) + (last - sorted.begin()) + 1);
  }
  return ranks;
}

/// The share of all choices of `chosen` ranks whose sum lies at least `distance` from the mean.
double exact_p(const std::vector<size_t>& ranks, size_t chosen, double distance) {
  const size_t total = ranks.size() * (ranks.size() + 1);
  std::vector<Sample> ways(chosen + 1, Sample(total + 1));
  ways[0][0] = 1;
  for (const size_t rank : ranks) {
    for (size_t count = chosen; count > 0; --count) {
      for (size_t sum = rank; sum <= total; ++sum) ways[count][sum] += ways[count - 1][sum - rank];
    }
  }
  const auto mean = static_cast<double>(chosen * (ranks.size() + 1));
  double all = 0;
  double as_far = 0;
  for (size_t sum = 0; sum <= total; ++sum) {
    all += ways[chosen][sum];
    if (std::abs(static_cast<double>(sum) - mean) >= distance) as_far += ways[chosen][sum];
  }
  return as_far / all;
}

/// The same, with corrections for ties (through the ranks' own variance) and for continuity.
double approximate_p(const std::vector<size_t>& ranks, size_t chosen, double distance) {
  const auto n = static_cast<double>(ranks.size());
  const auto k = static_cast<double>(chosen);
  double squares = 0;
  for (const size_t rank : ranks) squares += std::pow(static_cast<double>(rank) - (n + 1), 2);
  if (distance <= 1) return 1;
  return std::erfc((distance - 1) / std::sqrt(2 * squares * k * (n - k) / (n * (n - 1))));
}

}  // namespace

Median median(Sample sample) {
  const size_t n = sample.size();
  if (n == 0) return {};
  std::sort(sample.begin(), sample.end());
  // The number of values below the true median is binomial.
  const auto chance_of = [n](size_t below) {
    return std::exp(log_choose(n, below) - static_cast<double>(n) * std::log(2));
  };
  size_t left_out = 0;
  double tail = chance_of(0);
  while (2 * (tail + chance_of(left_out + 1)) <= kSignificance) tail += chance_of(++left_out);
  return {.value = (sample[(n - 1) / 2] + sample[n / 2]) / 2,
          .low = sample[left_out],
          .high = sample[n - 1 - left_out],
          .confidence = std::max(0.0, 1 - 2 * tail)};
}

RankTest mann_whitney(const Sample& first, const Sample& second) {
  if (first.empty() || second.empty()) return {};
  Sample both = first;
  both.insert(both.end(), second.begin(), second.end());
  const std::vector<size_t> ranks = doubled_ranks(both);
  const auto m = static_cast<double>(first.size());
  const auto n = static_cast<double>(second.size());
  const double doubled_sum = std::accumulate(ranks.begin(), ranks.begin() + std::ssize(first), 0.0);
  const double distance = std::abs(doubled_sum - m * (m + n + 1));
  const double u = (doubled_sum - m * (m + 1)) / 2;
  const double smallest_p = 2 * std::exp(-log_choose(both.size(), first.size()));
  return {.u = u,
          .p = (both.size() <= kLargestExactTest ? exact_p : approximate_p)(ranks, first.size(), distance),
          .a12 = u / (m * n),
          .enough_trials = smallest_p < kSignificance};
}

double geometric_mean(const Sample& sample) {
  double logs = 0;
  for (const double value : sample) logs += std::log(value);
  return std::exp(logs / static_cast<double>(sample.size()));
}

}  // namespace lorimer::statistics
