#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"

namespace bridgerec {

// The cutoff k of the ranking metrics.
inline constexpr size_t kListLength = 10;

// Unscoped, because each value is also an index into kMetrics. Ranking metrics precede kMae.
enum Metric : uint8_t { kNdcg, kRecall, kHitRate, kMae, kRmse, kF1 };

// How a metric is named and compared.
struct MetricInfo {
  Metric metric;
  std::string_view key;    // In JSON.
  std::string_view label;  // In text.
  bool higher_is_better;
};

inline constexpr std::array<MetricInfo, 6> kMetrics = {{{kNdcg, "ndcg", "NDCG@10", true},
                                                        {kRecall, "recall", "recall@10", true},
                                                        {kHitRate, "hit_rate", "hit rate@10", true},
                                                        {kMae, "mae", "MAE", false},
                                                        {kRmse, "rmse", "RMSE", false},
                                                        {kF1, "f1", "F1", true}}};

// Every metric is one sum over users divided by another; RMSE is the square root of that ratio.
struct Ratio {
  double numerator = 0;
  double denominator = 0;
};

// The sums of every metric for one user or for many. Const methods are thread-safe.
class MetricAccumulator {
 public:
  // Adds the ranking metrics of one user who was shown `ranked_items`, best first. Does nothing if
  // `ground_truth` has no positive event.
  void AddRanking(std::span<const DomainItemIndex> ranked_items, DomainHistory ground_truth);

  // Adds the rating metrics of one prediction. `predicted` and `actual` are on the unit scale, and
  // errors are measured on `scale`. The positive class of F1 is a rating of at least 3.5 of 1 to 5.
  void AddRating(float predicted, float actual, RatingScale scale);

  // Adds `numerator` and `denominator` to the sums of `metric`.
  void Add(Metric metric, double numerator, double denominator);

  // Adds every sum of `other`.
  MetricAccumulator& operator+=(const MetricAccumulator& other);

  // Returns the sums of `metric`.
  const Ratio& operator[](Metric metric) const { return ratios_[metric]; }

  // Returns true if the denominator of `metric` is positive.
  bool HasValue(Metric metric) const { return ratios_[metric].denominator > 0; }

  // Returns the value of `metric`, which is NaN unless HasValue(metric).
  double GetValue(Metric metric) const;

 private:
  std::array<Ratio, kMetrics.size()> ratios_;
};

// Returns the sum of `accumulators`, added in order.
MetricAccumulator SumAccumulators(std::span<const MetricAccumulator> accumulators);

// The result of evaluating one model on one user.
struct UserEvaluation {
  MetricAccumulator metrics;
  std::vector<DomainItemIndex> ranked_items;  // At most kListLength, best first.
};

}  // namespace bridgerec
