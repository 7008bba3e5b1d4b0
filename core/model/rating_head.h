#pragma once

#include <optional>

#include "core/dataset/item_index.h"
#include "core/features/user_rating_features.h"
#include "core/math/matrix.h"

namespace bridgerec {

// Predicts  rating = user rating features * weights * [item rating features, affinity]',  where
// affinity is the product of the mapped user with the item (equation 9). Const methods are
// thread-safe.
struct RatingHead {
  Matrix weights;
  // Its product with the network's inputs is the rating bias of users with similar features.
  Vector user_bias_weights;
  // Statistics of an item's own ratings: a row for each DomainItemIndex, then one for an average
  // item.
  Matrix item_rating_features;

  // Returns true if the domain has no ratings. The other methods then must not be called.
  bool empty() const { return weights.size() == 0; }

  // Returns features * weights, the factor of the prediction that depends on the user alone.
  Vector ComputeUserCoefficients(const UserRatingFeatures& features) const {
    return features * weights;
  }

  // Returns the rating of `item_index`, or of an average item for nullopt, on the unit scale and
  // not clamped.
  float PredictRating(const Vector& user_coefficients, std::optional<DomainItemIndex> item_index,
                      float affinity) const {
    const Index row = item_index ? item_index->value() : item_rating_features.rows() - 1;
    const Index feature_count = item_rating_features.cols();
    return user_coefficients.head(feature_count).dot(item_rating_features.row(row)) +
           user_coefficients[feature_count] * affinity;
  }
};

}  // namespace bridgerec
