#include "measure/statistics/statistics.h"

#include <gtest/gtest.h>

#include <numeric>

namespace lorimer::statistics {
namespace {

// The reference values are SciPy's: mannwhitneyu, two-sided.
TEST(MannWhitney, IsExactForSmallSamples) {
  const RankTest test = mann_whitney({19, 22, 16, 29, 24}, {20, 11, 17, 12});
  EXPECT_DOUBLE_EQ(test.u, 17);
  EXPECT_NEAR(test.p, 0.111111, 1e-6);
  EXPECT_DOUBLE_EQ(test.a12, 0.85);
  EXPECT_TRUE(test.enough_trials);
}

TEST(MannWhitney, ApproximatesForLargeSamples) {
  Sample first(60);
  Sample second(60);
  std::iota(first.begin(), first.end(), 10);
  std::iota(second.begin(), second.end(), 0);
  const RankTest test = mann_whitney(first, second);
  EXPECT_DOUBLE_EQ(test.u, 2350);
  EXPECT_NEAR(test.p, 0.003922, 1e-6);
}

TEST(MannWhitney, ThreeTrialsCanNeverBeEnough) {
  const RankTest test = mann_whitney({4, 5, 6}, {1, 2, 3});
  EXPECT_NEAR(test.p, 0.1, 1e-12);
  EXPECT_DOUBLE_EQ(test.a12, 1);
  EXPECT_FALSE(test.enough_trials);
}

TEST(MannWhitney, TiesCountHalf) {
  const RankTest test = mann_whitney({7, 7, 7, 7}, {7, 7, 7, 7});
  EXPECT_DOUBLE_EQ(test.a12, 0.5);
  EXPECT_DOUBLE_EQ(test.p, 1);
}

// By the binomial distribution: 1 - 2 * 11 / 1024 for the second and ninth of ten, 1 - 2 / 32 for five.
TEST(Median, HasTheNarrowestIntervalThatIsSureEnough) {
  const Median ten = median({10, 9, 8, 7, 6, 5, 4, 3, 2, 1});
  EXPECT_EQ(std::tuple(ten.value, ten.low, ten.high), std::tuple(5.5, 2.0, 9.0));
  EXPECT_NEAR(ten.confidence, 0.978516, 1e-6);
  EXPECT_DOUBLE_EQ(median({1, 2, 3, 4, 5}).confidence, 0.9375);
}

TEST(GeometricMean, LetsARatioCancelItsInverse) {
  EXPECT_NEAR(geometric_mean({4, 0.25, 8}), 2, 1e-12);
}

}  // namespace
}  // namespace lorimer::statistics
