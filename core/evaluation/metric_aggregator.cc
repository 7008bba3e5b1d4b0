#include "core/evaluation/metric_aggregator.h"

#include <array>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "core/dataset/item_index.h"
#include "core/metrics/significance.h"

namespace bridgerec {
namespace {

// The test users whose source history has from min_length to max_length events.
struct SegmentSpec {
  std::string_view name;
  size_t min_length;
  size_t max_length;
};

constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();
constexpr std::array<SegmentSpec, 5> kSegmentSpecs = {{{"all", 0, kUnlimited},
                                                       {"1-3", 0, 3},
                                                       {"4-9", 4, 9},
                                                       {"10-29", 10, 29},
                                                       {"30+", 30, kUnlimited}}};

// By arm index: one accumulator for each user of a segment, in the same order for every arm.
using MetricsByArm = std::span<const std::vector<MetricAccumulator>>;

// Returns the index of the baseline after the first arm with the best value of `info.metric`, the
// lowest on a tie, or nullopt if none has that metric.
std::optional<size_t> FindBestBaseline(const MetricInfo& info, std::span<const ArmSummary> arms,
                                       MetricsByArm metrics_by_arm) {
  std::optional<size_t> best_index;
  double best_score = 0;
  for (size_t arm_index = 1; arm_index < arms.size(); ++arm_index) {
    const MetricAccumulator total = SumAccumulators(metrics_by_arm[arm_index]);
    if (!arms[arm_index].is_baseline || !total.HasValue(info.metric)) continue;
    const double score = total.GetValue(info.metric) * (info.higher_is_better ? 1 : -1);
    if (!best_index || score > best_score) {
      best_index = arm_index;
      best_score = score;
    }
  }
  return best_index;
}

// Sets the result of `info.metric` in each of segment.arms that has that metric.
void SetMetricResults(const MetricInfo& info, std::span<const ArmSummary> arms,
                      MetricsByArm metrics_by_arm, UserSegment& segment) {
  const size_t best_baseline_index = FindBestBaseline(info, arms, metrics_by_arm).value_or(0);
  for (size_t arm_index = 0; arm_index < arms.size(); ++arm_index) {
    const std::optional<Estimate> estimate =
        ComputeEstimate(info.metric, metrics_by_arm[arm_index]);
    if (!estimate) continue;
    MetricResult result{.estimate = *estimate,
                        .reference_arm_index = arm_index == 0 ? best_baseline_index : 0};
    if (result.reference_arm_index != arm_index) {
      result.difference = RunPairedTest(info.metric, metrics_by_arm[arm_index],
                                        metrics_by_arm[result.reference_arm_index]);
    }
    segment.arms[arm_index].metrics[info.metric] = result;
  }
}

}  // namespace

MetricAggregator::MetricAggregator(size_t arm_count)
    : entries_(kSegmentSpecs.size(), std::vector<Entry>(arm_count)) {}

void MetricAggregator::AddSplit(size_t arm_index, const Split& split, size_t target_item_count,
                                std::span<const UserEvaluation> evaluations) {
  for (const auto& [spec, entry_by_arm] : std::views::zip(kSegmentSpecs, entries_)) {
    Entry& entry = entry_by_arm[arm_index];
    std::set<DomainItemIndex> listed_items;
    for (const auto& [test_user, evaluation] : std::views::zip(split.test_users, evaluations)) {
      const size_t length = test_user.history.size();
      if (length < spec.min_length || length > spec.max_length) continue;
      entry.metrics_by_user[test_user.user_index] += evaluation.metrics;
      for (const DomainItemIndex item_index : evaluation.ranked_items) {
        if (item_index.value() < target_item_count) listed_items.insert(item_index);
      }
    }
    entry.coverage_by_split.push_back(static_cast<double>(listed_items.size()) /
                                      static_cast<double>(target_item_count));
  }
}

std::vector<UserSegment> MetricAggregator::SummarizeSegments(
    std::span<const ArmSummary> arms) const {
  std::vector<UserSegment> segments;
  for (const auto& [spec, entry_by_arm] : std::views::zip(kSegmentSpecs, entries_)) {
    UserSegment segment{std::string(spec.name), entry_by_arm[0].metrics_by_user.size()};
    if (segment.user_count == 0) continue;
    std::vector<std::vector<MetricAccumulator>> metrics_by_arm;
    for (const Entry& entry : entry_by_arm) {
      metrics_by_arm.emplace_back(std::from_range, std::views::values(entry.metrics_by_user));
      const std::vector<double>& coverages = entry.coverage_by_split;
      segment.arms.push_back({.coverage = std::reduce(coverages.begin(), coverages.end()) /
                                          static_cast<double>(coverages.size())});
    }
    for (const MetricInfo& info : kMetrics) SetMetricResults(info, arms, metrics_by_arm, segment);
    segments.push_back(std::move(segment));
  }
  return segments;
}

}  // namespace bridgerec
