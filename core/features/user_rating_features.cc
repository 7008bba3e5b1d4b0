#include "core/features/user_rating_features.h"

#include <algorithm>
#include <cmath>

#include "core/features/item_statistics.h"
#include "core/features/user_features.h"

namespace bridgerec {

UserRatingFeatures ComputeUserRatingFeatures(const ItemStatistics& item_statistics,
                                             History history) {
  float count = 0;
  float residual_sum = 0;
  float squared_residual_sum = 0;
  float highest_count = 0;
  float low_count = 0;
  float rating_sum = 0;
  float log_popularity_sum = 0;
  float expected_sum = 0;
  float squared_expected_sum = 0;
  float expected_residual_product_sum = 0;
  for (const Event& event : GetRecentEvents(history, kMaxFeatureEvents)) {
    if (!event.is_rated()) continue;
    const float expected_rating =
        kRatingGain * (item_statistics.expected_ratings[event.item_index.value()] - kRatingCenter);
    const float rating = kRatingGain * (event.rating - kRatingCenter);
    const float residual = rating - expected_rating;
    count += 1;
    residual_sum += residual;
    squared_residual_sum += residual * residual;
    highest_count += event.rating == 1 ? 1 : 0;
    low_count += event.rating <= kMaxLowRating ? 1 : 0;
    rating_sum += rating;
    log_popularity_sum += item_statistics.log_sales[event.item_index.value()] - kLogSalesCenter;
    expected_sum += expected_rating;
    squared_expected_sum += expected_rating * expected_rating;
    expected_residual_product_sum += expected_rating * residual;
  }
  const float expected_mean = expected_sum / std::max(count, 1.0F);
  const float slope = (expected_residual_product_sum - expected_mean * residual_sum) /
                      (squared_expected_sum - expected_mean * expected_sum + kSlopePenalty);
  UserRatingFeatures features;
  features << 1, residual_sum / (count + kWeakBiasShrinkage),
      residual_sum / (count + kMediumBiasShrinkage), residual_sum / (count + kStrongBiasShrinkage),
      (highest_count - count / 2) / (count + kRatingFractionShrinkage),
      low_count / (count + kRatingFractionShrinkage), rating_sum / (count + kMeanRatingShrinkage),
      std::sqrt((squared_residual_sum + kRatingSpreadShrinkage) /
                (count + kRatingSpreadShrinkage)) -
          1,
      kLogFeatureGain * std::log1p(count) - kLogCountOffset,
      kLogFeatureGain * log_popularity_sum / (count + kLogSalesShrinkage), slope;
  return features;
}

}  // namespace bridgerec
