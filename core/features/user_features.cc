#include "core/features/user_features.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/features/item_statistics.h"

namespace bridgerec {

Vector FoldIn(const Matrix& embeddings, History history) {
  Vector user_embedding = Vector::Zero(embeddings.cols());
  history = GetRecentEvents(history, kMaxFeatureEvents);
  for (const Event& event : history) PrefetchRow(embeddings, event.item_index.value());
  for (const Event& event : history)
    user_embedding += event.weight * embeddings.row(event.item_index.value());
  user_embedding.normalize();
  return user_embedding;
}

UserFeatures ComputeUserFeatures(const ItemStatistics& item_statistics, History history,
                                 std::span<const ItemIndex> attended_items) {
  const Matrix& embeddings = item_statistics.embeddings;
  history = GetRecentEvents(history, kMaxFeatureEvents);
  for (const ItemIndex item_index : attended_items) PrefetchRow(embeddings, item_index.value());
  const auto event_count = static_cast<float>(history.size());
  Vector bucket_counts = Vector::Zero(item_statistics.time_buckets.size());
  float log_sales_sum = 0;
  for (const Event& event : history) {
    if (event.is_timed() && bucket_counts.size() > 0) {
      bucket_counts[item_statistics.time_buckets.FindBucket(event.time)] += 1;
    } else {
      bucket_counts += item_statistics.time_bucket_distribution.row(event.item_index.value());
    }
    log_sales_sum += item_statistics.log_sales[event.item_index.value()];
  }

  UserFeatures user;
  user.features.resize(embeddings.cols() + bucket_counts.size() + kActivityFeatureCount);
  user.features << FoldIn(embeddings, history), bucket_counts / event_count,
      std::log1p(event_count), log_sales_sum / event_count;
  user.item_embeddings.resize(std::ssize(attended_items), embeddings.cols());
  for (Index row = 0; row < user.item_embeddings.rows(); ++row) {
    user.item_embeddings.row(row) = embeddings.row(attended_items[row].value());
  }
  // A history that has neighbor items is short enough for all its positive events to be attended.
  user.own_item_count =
      std::min(std::ranges::count_if(history, &Event::is_positive), std::ssize(attended_items));
  return user;
}

}  // namespace bridgerec
