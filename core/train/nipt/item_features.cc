#include "core/train/nipt/item_features.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>

#include "core/features/user_features.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.item_features;

}  // namespace

ItemFeatures::ItemFeatures(const OverlapUsers& overlap, const ItemStatistics& item_statistics,
                           HoldoutPolicy holdout_policy)
    : overlap_(overlap),
      item_statistics_(item_statistics),
      holdout_policy_(holdout_policy),
      layout_{.embedding_width = item_statistics.embeddings.cols(),
              .time_bucket_count = item_statistics.time_buckets.size()} {
  CountSales();
  EmbedOverlapUsers();
  SumAudiences();
  vectors_.resize(sales_.size(), layout_.width);
  for (const DomainItemIndex item_index : overlap.target->indexes()) {
    const Index row = item_index.value();
    vectors_.row(row) = AssembleFeatures(item_index, sales_[row], bucket_sales_.row(row),
                                         overlap_sales_[row], audience_sums_.row(row));
  }
}

void ItemFeatures::CountSales() {
  const auto item_count = static_cast<Index>(overlap_.target->size());
  sales_.setZero(item_count);
  bucket_sales_.setZero(item_count, layout_.time_bucket_count);
  ForEachPositiveTargetEvent(overlap_, holdout_policy_, [&](const DomainEvent& event) {
    const Index row = event.item_index.value();
    sales_[row] += event.weight;
    if (event.is_timed())
      bucket_sales_(row, item_statistics_.time_buckets.FindBucket(event.time)) += event.weight;
  });
  // Add-one smoothing keeps the denominator of the lift positive.
  bucket_distribution_ = bucket_sales_.colwise().sum().array() + 1;
  bucket_distribution_ /= bucket_distribution_.sum();
}

void ItemFeatures::EmbedOverlapUsers() {
  const Index user_count = std::ssize(overlap_.users);
  const bool excludes_holdout = holdout_policy_ == HoldoutPolicy::kExcludeValidationUsers;
  user_embeddings_.resize(user_count, layout_.embedding_width);
  user_weights_.setZero(user_count);
  Vector target_weights = Vector::Zero(user_count);
  for (Index row = 0; row < user_count; ++row) {
    user_embeddings_.row(row) = FoldIn(item_statistics_.embeddings, overlap_.source_histories[row]);
    if (excludes_holdout && overlap_.users[row].is_validation) continue;
    target_weights[row] = SumWeights(overlap_.target_histories[row]);
    // Ranking metrics weight all users equally, so each event of an active user counts for less.
    user_weights_[row] = std::pow(target_weights[row], kParams.user_weight_exponent);
  }
  user_weights_ *= target_weights.sum() / user_weights_.dot(target_weights);
  const Vector mean_embedding =
      user_weights_.cwiseProduct(target_weights) * user_embeddings_ / target_weights.sum();
  user_embeddings_.rowwise() -= mean_embedding;
}

void ItemFeatures::SumAudiences() {
  overlap_sales_.setZero(sales_.size());
  audience_sums_.setZero(sales_.size(), layout_.embedding_width);
  for (Index user_row = 0; user_row < user_weights_.size(); ++user_row) {
    for (const DomainEvent& event : overlap_.target_histories[user_row]) {
      const float weight = event.weight * user_weights_[user_row];
      overlap_sales_[event.item_index.value()] += weight;
      audience_sums_.row(event.item_index.value()) += weight * user_embeddings_.row(user_row);
    }
  }
}

Vector ItemFeatures::ComputeImportance() const {
  return sales_.array() + kParams.importance_smoothing;
}

Vector ItemFeatures::ComputeLeaveOneOutFeatures(size_t overlap_index,
                                                const DomainEvent& event) const {
  const auto user_row = static_cast<Index>(overlap_index);
  const Index item_row = event.item_index.value();
  Vector bucket_sales = bucket_sales_.row(item_row);
  if (event.is_timed())
    bucket_sales[item_statistics_.time_buckets.FindBucket(event.time)] -= event.weight;
  const float weight = event.weight * user_weights_[user_row];
  return AssembleFeatures(event.item_index, sales_[item_row] - event.weight, bucket_sales,
                          std::max(overlap_sales_[item_row] - weight, 0.0F),
                          audience_sums_.row(item_row) - weight * user_embeddings_.row(user_row));
}

float ItemFeatures::SumRepeatedItemWeights(DomainHistory events) const {
  float sum = 0;
  for (const DomainEvent& event : events) {
    const bool is_repeated =
        sales_[event.item_index.value()] > kParams.repeated_item_ratio * event.weight;
    sum += is_repeated ? event.weight : 0;
  }
  return sum;
}

Vector ItemFeatures::AssembleFeatures(DomainItemIndex item_index, float sales,
                                      const Vector& bucket_sales, float overlap_sales,
                                      const Vector& audience_sum) const {
  const auto time_lift =
      (bucket_sales.array() / bucket_distribution_.array() + kParams.time_lift_shrinkage) /
      (bucket_sales.sum() + kParams.time_lift_shrinkage);
  Vector features(layout_.width);
  features << item_statistics_.embeddings.row(overlap_.target->ToItemIndex(item_index).value()),
      kParams.time_lift_gain * time_lift.log().matrix(),
      audience_sum / (overlap_sales + kParams.audience_shrinkage), std::log1p(sales),
      std::log1p(overlap_sales);
  return features;
}

}  // namespace bridgerec
