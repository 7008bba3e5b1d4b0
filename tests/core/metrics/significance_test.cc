#include "core/metrics/significance.h"

#include <cmath>
#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include "core/metrics/metrics.h"

namespace bridgerec {
namespace {

// Returns one user for each of `errors`, with one rating that has that error.
std::vector<MetricAccumulator> MakeUsers(const std::vector<float>& errors) {
  std::vector<MetricAccumulator> users(errors.size());
  for (size_t i = 0; i < errors.size(); ++i) users[i].AddRating(0, errors[i], {0, 1});
  return users;
}

// The differences are 1 to 5: t = 3 / sqrt(0.5) on 4 degrees of freedom, whose 97.5% quantile is
// 2.7764.
TEST(SignificanceTest, MatchesTextbookPairedTTest) {
  const Difference difference =
      RunPairedTest(kMae, MakeUsers({2, 9, 3, 8, 6}), MakeUsers({1, 7, 0, 4, 1})).value();
  EXPECT_DOUBLE_EQ(difference.estimate.value, 3);
  EXPECT_NEAR(difference.estimate.margin.value(), 2.7764 * std::sqrt(0.5), 1e-4);
  EXPECT_NEAR(difference.p_value.value(), 0.01324, 1e-5);
}

TEST(SignificanceTest, HandlesZeroVarianceAndMissingData) {
  EXPECT_EQ(RunPairedTest(kMae, MakeUsers({1, 2}), MakeUsers({1, 2})).value().p_value, 1);
  EXPECT_EQ(RunPairedTest(kMae, MakeUsers({2, 3}), MakeUsers({1, 2})).value().p_value, 0);
  EXPECT_FALSE(ComputeEstimate(kMae, MakeUsers({1})).value().margin.has_value());
  EXPECT_FALSE(ComputeEstimate(kNdcg, MakeUsers({1, 2})).has_value());
}

TEST(SignificanceTest, DuplicatingRatingsDoesNotNarrowConfidenceInterval) {
  std::vector<MetricAccumulator> users = MakeUsers({1, 4, 2, 8});
  const double margin = ComputeEstimate(kRmse, users).value().margin.value();
  for (MetricAccumulator& user : users) user += MetricAccumulator(user);
  EXPECT_NEAR(ComputeEstimate(kRmse, users).value().margin.value(), margin, 1e-12);
}

}  // namespace
}  // namespace bridgerec
