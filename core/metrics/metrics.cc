#include "core/metrics/metrics.h"

#include <algorithm>
#include <cmath>

namespace bridgerec {
namespace {

// The threshold of F1's positive class on the unit scale: 3.5 on a scale of 1 to 5.
constexpr float kMinPositiveRating = 0.625F;

bool ContainsPositiveEvent(DomainHistory events, DomainItemIndex item_index) {
  return std::ranges::any_of(events, [&](const DomainEvent& event) {
    return event.item_index == item_index && event.is_positive();
  });
}

}  // namespace

void MetricAccumulator::Add(Metric metric, double numerator, double denominator) {
  ratios_[metric].numerator += numerator;
  ratios_[metric].denominator += denominator;
}

void MetricAccumulator::AddRanking(std::span<const DomainItemIndex> ranked_items,
                                   DomainHistory ground_truth) {
  const size_t positive_count = std::ranges::count_if(ground_truth, &DomainEvent::is_positive);
  if (positive_count == 0) return;
  double dcg = 0;
  double ideal_dcg = 0;
  double hit_count = 0;
  for (size_t rank = 0; rank < kListLength; ++rank) {
    const double discount = 1 / std::log2(static_cast<double>(rank + 2));
    if (rank < positive_count) ideal_dcg += discount;
    if (rank < ranked_items.size() && ContainsPositiveEvent(ground_truth, ranked_items[rank])) {
      dcg += discount;
      hit_count += 1;
    }
  }
  Add(kNdcg, dcg / ideal_dcg, 1);
  Add(kRecall, hit_count / static_cast<double>(positive_count), 1);
  Add(kHitRate, hit_count > 0 ? 1 : 0, 1);
}

void MetricAccumulator::AddRating(float predicted, float actual, RatingScale scale) {
  // A held-out rating may be outside the scale that training saw, so `actual` is not clamped.
  const double error = scale.FromUnit(predicted) - (scale.low + actual * (scale.high - scale.low));
  Add(kMae, std::abs(error), 1);
  Add(kRmse, error * error, 1);
  // F1 is 2 * true positives / (predicted positives + actual positives).
  const int positive_count =
      (predicted >= kMinPositiveRating ? 1 : 0) + (actual >= kMinPositiveRating ? 1 : 0);
  Add(kF1, positive_count == 2 ? 2 : 0, positive_count);
}

MetricAccumulator& MetricAccumulator::operator+=(const MetricAccumulator& other) {
  for (const MetricInfo& info : kMetrics)
    Add(info.metric, other[info.metric].numerator, other[info.metric].denominator);
  return *this;
}

double MetricAccumulator::GetValue(Metric metric) const {
  const double ratio = ratios_[metric].numerator / ratios_[metric].denominator;
  return metric == kRmse ? std::sqrt(ratio) : ratio;
}

MetricAccumulator SumAccumulators(std::span<const MetricAccumulator> accumulators) {
  MetricAccumulator total;
  for (const MetricAccumulator& accumulator : accumulators) total += accumulator;
  return total;
}

}  // namespace bridgerec
