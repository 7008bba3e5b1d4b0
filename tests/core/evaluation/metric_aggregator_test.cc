#include "core/evaluation/metric_aggregator.h"

#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include "core/dataset/event.h"
#include "core/dataset/item_index.h"

namespace bridgerec {
namespace {

TEST(MetricAggregatorTest, TestsFirstArmAgainstBestBaselineAndCountsEachUserOnce) {
  Split split;
  split.test_users = {{.user_index = 0, .history = std::vector<Event>(1)},
                      {.user_index = 1, .history = std::vector<Event>(40)}};
  const std::vector<ArmSummary> arms = {{"first"}, {"worse"}, {"better"}, {"variant", false}};
  const std::vector<float> errors = {2, 9, 3, 1};
  MetricAggregator aggregator(arms.size());
  for (int split_index = 0; split_index < 2; ++split_index) {
    for (size_t arm_index = 0; arm_index < arms.size(); ++arm_index) {
      MetricAccumulator metrics;
      metrics.AddRating(0, errors[arm_index], {0, 1});
      const std::vector<UserEvaluation> evaluations = {
          {metrics, {DomainItemIndex(1), DomainItemIndex(2)}},
          {metrics, {DomainItemIndex(2), DomainItemIndex(3), DomainItemIndex(99)}}};
      aggregator.AddSplit(arm_index, split, 10, evaluations);
    }
  }
  const std::vector<UserSegment> segments = aggregator.SummarizeSegments(arms);
  ASSERT_EQ(segments.size(), 3);
  EXPECT_EQ(segments[0].user_count, 2);
  EXPECT_EQ(segments[2].name, "30+");
  EXPECT_DOUBLE_EQ(segments[0].arms[0].coverage, 0.3);
  EXPECT_EQ(segments[0].arms[0].metrics[kMae].value().reference_arm_index, 2);
  EXPECT_EQ(segments[0].arms[3].metrics[kMae].value().difference.value().estimate.value, -1);
}

}  // namespace
}  // namespace bridgerec
