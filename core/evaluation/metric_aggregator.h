#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/evaluation/evaluation_result.h"
#include "core/metrics/metrics.h"
#include "core/metrics/split.h"

namespace bridgerec {

// Aggregates the evaluations of test users over splits. A user who is tested in several splits is
// one unit of the significance tests. Not thread-safe.
class MetricAggregator {
 public:
  // Prepares for arm indexes below `arm_count`, which must be positive.
  explicit MetricAggregator(size_t arm_count);

  // Adds `evaluations`, which is parallel to split.test_users, to the arm `arm_index`. Coverage
  // counts the items below `target_item_count`. Every arm must be given the same splits.
  void AddSplit(size_t arm_index, const Split& split, size_t target_item_count,
                std::span<const UserEvaluation> evaluations);

  // Returns the nonempty segments, all users first. `arms` tells which arms are baselines.
  std::vector<UserSegment> SummarizeSegments(std::span<const ArmSummary> arms) const;

 private:
  struct Entry {
    std::map<uint32_t, MetricAccumulator> metrics_by_user;
    std::vector<double> coverage_by_split;
  };

  std::vector<std::vector<Entry>> entries_;  // By segment index, then by arm index.
};

}  // namespace bridgerec
