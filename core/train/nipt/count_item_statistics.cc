#include "core/train/nipt/count_item_statistics.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/rating_biases.h"

namespace bridgerec {
namespace {

// Returns buckets that start at the distinct quantiles of the event times.
TimeBuckets ComputeTimeBuckets(const Dataset& dataset) {
  constexpr size_t kMaxBucketCount = kNiptHyperparameters.item_features.max_time_bucket_count;
  std::vector<uint32_t> times;
  for (const Event& event : dataset.histories.values) {
    if (event.is_timed()) times.push_back(event.time);
  }
  TimeBuckets buckets;
  auto previous_quantile = times.begin();
  for (size_t bucket = 0; bucket < kMaxBucketCount && !times.empty(); ++bucket) {
    const auto quantile =
        times.begin() + static_cast<ptrdiff_t>(bucket * times.size() / kMaxBucketCount);
    std::nth_element(previous_quantile, quantile, times.end());
    if (buckets.start_times.empty() || *quantile > buckets.start_times.back())
      buckets.start_times.push_back(*quantile);
    previous_quantile = quantile;
  }
  return buckets;
}

// Returns ItemStatistics::expected_ratings. An item in several domains gets that of the last.
Vector ComputeExpectedRatings(const Dataset& dataset, const ThreadPool& thread_pool) {
  std::vector<std::vector<float>> ratings_by_domain(dataset.domains.size());
  thread_pool.ParallelFor(ratings_by_domain.size(), [&](size_t domain_index) {
    const Domain& domain = dataset.domains[domain_index];
    if (!domain.scale) return;
    const RatingBiases biases(dataset, domain, {});
    for (const DomainItemIndex item_index : domain.indexes())
      ratings_by_domain[domain_index].push_back(biases.GetExpectedRating(item_index));
  });
  Vector expected_ratings = Vector::Zero(static_cast<Index>(dataset.item_count()));
  for (const Domain& domain : dataset.domains) {
    const std::vector<float>& ratings = ratings_by_domain[dataset.GetDomainIndex(domain)];
    for (const DomainItemIndex item_index : DomainItemIndex::Range(ratings.size()))
      expected_ratings[domain.ToItemIndex(item_index).value()] = ratings[item_index.value()];
  }
  return expected_ratings;
}

}  // namespace

ItemStatistics CountItemStatistics(const Dataset& dataset, const ThreadPool& thread_pool) {
  const auto item_count = static_cast<Index>(dataset.item_count());
  ItemStatistics statistics{.time_buckets = ComputeTimeBuckets(dataset)};
  Matrix& distribution = statistics.time_bucket_distribution;
  distribution.setZero(item_count, statistics.time_buckets.size());
  Eigen::RowVectorXd event_counts = Eigen::RowVectorXd::Zero(item_count);
  for (const Event& event : dataset.histories.values) {
    event_counts[event.item_index.value()] += 1;
    if (event.is_timed())
      distribution(event.item_index.value(), statistics.time_buckets.FindBucket(event.time)) += 1;
  }
  statistics.log_sales = event_counts.array().log1p().cast<float>();
  for (auto row : distribution.rowwise()) row /= std::max(row.sum(), 1.0F);
  statistics.expected_ratings = ComputeExpectedRatings(dataset, thread_pool);
  return statistics;
}

}  // namespace bridgerec
