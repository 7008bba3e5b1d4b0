#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"

namespace bridgerec {

// The model  rating = mean + user bias + item bias  of one domain, on the unit scale, with each
// bias shrunk toward 0. Const methods are thread-safe.
class RatingBiases {
 public:
  // The rating features of an item, by index:
  //   0    the constant 1
  //   1-3  its bias at three shrinkages
  //   4    its mean rating minus the domain's, shrunk
  //   5    the log of its rating count
  //   6    the bias of similar items
  static constexpr Index kItemFeatureCount = 7;
  static constexpr Index kItemBiasFeatureIndex = 2;  // The bias that GetExpectedRating uses.
  using ItemRatingFeatures = Eigen::Matrix<float, 1, kItemFeatureCount>;

  // Fits the biases to the ratings of `domain` in `dataset`, and keeps no reference to either.
  // Ignores the users in `holdout_mask`, which is by user index or empty.
  RatingBiases(const Dataset& dataset, const Domain& domain, const std::vector<bool>& holdout_mask);

  // Regresses the item biases on `embeddings`, which are by ItemIndex, to inform items with few
  // ratings. `domain` must be the constructor's. Until then the bias of similar items is 0.
  void FitSimilarItemBiases(const Domain& domain, const Matrix& embeddings);

  // The mean rating of the domain.
  float mean() const { return mean_; }

  // Returns the rating that a user without bias is expected to give `item_index`.
  float GetExpectedRating(DomainItemIndex item_index) const;

  // Returns the baseline prediction: the mean rating of `item_index`, shrunk toward mean().
  float GetItemMean(DomainItemIndex item_index) const;

  // Returns a row of ItemRatingFeatures for each DomainItemIndex, then one for an average item.
  Matrix ComputeItemRatingFeatures() const;

  // Returns the features of `item_index` as if `user_index` had not given it `rating`.
  ItemRatingFeatures ComputeLeaveOneOutFeatures(uint32_t user_index, DomainItemIndex item_index,
                                                float rating) const;

 private:
  // The ratings of one user or one item.
  struct RatingSums {
    float count = 0;
    float deviation_sum = 0;  // Of rating - mean.
    float residual_sum = 0;   // Of rating - mean - the bias of the other side.
    float similar_item_bias = 0;

    float ComputeBias(float shrinkage) const { return residual_sum / (count + shrinkage); }
  };

  static ItemRatingFeatures ComputeFeatures(const RatingSums& sums);

  float mean_ = 0;
  std::vector<float> user_biases_;     // By user index.
  std::vector<RatingSums> item_sums_;  // By DomainItemIndex.
};

// Returns the biases of `target` without the users in `holdout_mask`, with the biases of similar
// items fitted to `embeddings`. Returns nullopt if `target` has no ratings.
std::optional<RatingBiases> FitTargetBiases(const Dataset& dataset, const Domain& target,
                                            const std::vector<bool>& holdout_mask,
                                            const Matrix& embeddings);

}  // namespace bridgerec
