#pragma once

#include <cstddef>

#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/features/item_statistics.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/train/nipt/holdout_policy.h"

namespace bridgerec {

// The column at which each part of an item's features begins.
struct FeatureLayout {
  Index embedding_width;
  Index time_bucket_count;

  Index embedding_offset = 0;
  // The log of the item's lift over the whole target in each time bucket.
  Index time_lift_offset = embedding_width;
  // The mean source embedding of the item's shared users, minus that of all shared users.
  Index audience_offset = time_lift_offset + time_bucket_count;
  // The log of the item's sales to all users, then to shared users.
  Index log_sales_offset = audience_offset + embedding_width;
  Index width = log_sales_offset + 2;
};

// The target's item vectors, which a mapped user is multiplied with (equation 9). They are counted,
// not learned: with few shared users, free parameters for each item only memorize those users.
// Immutable, so thread-safe.
class ItemFeatures {
 public:
  // Counts the target events that `holdout_policy` includes. `overlap` and `item_statistics` must
  // outlive this object.
  ItemFeatures(const OverlapUsers& overlap, const ItemStatistics& item_statistics,
               HoldoutPolicy holdout_policy);

  const OverlapUsers& overlap() const { return overlap_; }
  HoldoutPolicy holdout_policy() const { return holdout_policy_; }
  const FeatureLayout& layout() const { return layout_; }
  // These three are by DomainItemIndex. Sales are sums of event weights.
  const Matrix& vectors() const { return vectors_; }
  const Vector& sales() const { return sales_; }
  const Vector& overlap_sales() const { return overlap_sales_; }

  // Returns, by DomainItemIndex, the weight of each item in a least-squares fit over items.
  Vector ComputeImportance() const;

  // Returns the features of the item of `event`, a target event of the user at `overlap_index`, as
  // if that event had not occurred. Otherwise the network would learn to recognize the user's own
  // contribution, which a cold-start user does not have.
  Vector ComputeLeaveOneOutFeatures(size_t overlap_index, const DomainEvent& event) const;

  // Returns the summed weight of those of one user's target `events` whose item has another user.
  float SumRepeatedItemWeights(DomainHistory events) const;

 private:
  void CountSales();
  void EmbedOverlapUsers();
  void SumAudiences();
  Vector AssembleFeatures(DomainItemIndex item_index, float sales, const Vector& bucket_sales,
                          float overlap_sales, const Vector& audience_sum) const;

  const OverlapUsers& overlap_;
  const ItemStatistics& item_statistics_;
  HoldoutPolicy holdout_policy_;
  FeatureLayout layout_;
  Matrix user_embeddings_;  // By overlap index, centered.
  Vector user_weights_;     // By overlap index: the factor on each of the user's events.
  Vector sales_;
  Matrix bucket_sales_;         // By DomainItemIndex and time bucket.
  Vector bucket_distribution_;  // Of the whole target.
  Vector overlap_sales_;
  Matrix audience_sums_;
  Matrix vectors_;
};

}  // namespace bridgerec
