#pragma once

#include "core/dataset/event.h"
#include "core/math/matrix.h"

namespace bridgerec {

struct ItemStatistics;

// A rating in [0, 1] enters the features as kRatingGain * (rating - kRatingCenter). The gain makes
// differences about as large as the other features, so that one ridge penalty suits all.
inline constexpr float kRatingGain = 4;
inline constexpr float kRatingCenter = 0.75F;

// The pseudo-counts that shrink the three estimates of a user's rating bias toward 0.
inline constexpr float kWeakBiasShrinkage = 1;
inline constexpr float kMediumBiasShrinkage = 5;
inline constexpr float kStrongBiasShrinkage = 20;
// The pseudo-counts that shrink the other features toward 0.
inline constexpr float kRatingFractionShrinkage = 2;
inline constexpr float kMeanRatingShrinkage = 3;
inline constexpr float kRatingSpreadShrinkage = 2;
inline constexpr float kLogSalesShrinkage = 0.5F;

// The factor on the two logarithmic features, and the offset that centers that of the count.
inline constexpr float kLogFeatureGain = 0.3F;
inline constexpr float kLogCountOffset = 0.6F;
// The highest rating that counts as low: two stars of five.
inline constexpr float kMaxLowRating = 0.25F;
// Subtracted from an item's log sales, to center that feature.
inline constexpr float kLogSalesCenter = 3;
// The ridge penalty of the regression of the residuals on the expected ratings.
inline constexpr float kSlopePenalty = 2;

// How a user rates, by index:
//   0     the constant 1
//   1-3   their bias against the items' expected ratings, at each of the three shrinkages
//   4, 5  their fractions of highest and of low ratings
//   6-8   their mean rating, the spread of their residuals, and the log of their rating count
//   9     the mean log sales of the rated items
//   10    the slope of their residuals on the expected ratings
inline constexpr Index kUserRatingFeatureCount = 11;
inline constexpr Index kMediumBiasFeatureIndex = 2;
using UserRatingFeatures = Eigen::Matrix<float, 1, kUserRatingFeatureCount>;

// Returns the features of the rated events among the last kMaxFeatureEvents of `history`. Without
// such events it does not read `item_statistics`. Thread-safe.
UserRatingFeatures ComputeUserRatingFeatures(const ItemStatistics& item_statistics,
                                             History history);

}  // namespace bridgerec
