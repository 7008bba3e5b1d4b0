#include "core/metrics/metrics.h"

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

namespace bridgerec {
namespace {

TEST(MetricAccumulatorTest, MatchesHandComputedValues) {
  MetricAccumulator metrics;
  const std::vector ranked_items = {DomainItemIndex(7), DomainItemIndex(8), DomainItemIndex(9)};
  metrics.AddRanking(ranked_items,
                     std::vector<DomainEvent>{{DomainItemIndex(9)}, {DomainItemIndex(1)}});
  metrics.AddRanking(ranked_items, std::vector<DomainEvent>{{DomainItemIndex(7)}});
  metrics.AddRanking(ranked_items, std::vector<DomainEvent>{{DomainItemIndex(2)}});
  const RatingScale stars{1, 5};
  metrics.AddRating(0.5F, 0.75F, stars);   // 3 for a 4: a false negative.
  metrics.AddRating(1.25F, 0.25F, stars);  // 6, clamped to 5, for a 2: a false positive.
  metrics.AddRating(1, 1, stars);
  EXPECT_DOUBLE_EQ(metrics.GetValue(kNdcg), (0.5 / (1 + 1 / std::log2(3)) + 1) / 3);
  EXPECT_DOUBLE_EQ(metrics.GetValue(kRecall), 0.5);
  EXPECT_DOUBLE_EQ(metrics.GetValue(kHitRate), 2.0 / 3);
  EXPECT_DOUBLE_EQ(metrics.GetValue(kMae), 4.0 / 3);
  EXPECT_DOUBLE_EQ(metrics.GetValue(kRmse), std::sqrt(10.0 / 3));
  EXPECT_DOUBLE_EQ(metrics.GetValue(kF1), 0.5);
}

}  // namespace
}  // namespace bridgerec
