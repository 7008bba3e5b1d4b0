#include "core/train/nipt/rating_biases.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include <Eigen/Cholesky>

#include "core/dataset/event.h"
#include "core/features/user_rating_features.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.rating_biases;

struct Rating {
  uint32_t user_index;
  DomainItemIndex item_index;
  float value;
};

// Returns the ratings of `domain` by the users outside `holdout_mask`, in order of user.
std::vector<Rating> CollectRatings(const Dataset& dataset, const Domain& domain,
                                   const std::vector<bool>& holdout_mask) {
  std::vector<Rating> ratings;
  for (uint32_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    if (!holdout_mask.empty() && holdout_mask[user_index]) continue;
    for (const Event& event : dataset.histories[user_index]) {
      const std::optional<DomainItemIndex> item_index = domain.ToDomainItemIndex(event.item_index);
      if (item_index && event.is_rated())
        ratings.push_back({user_index, *item_index, event.rating});
    }
  }
  return ratings;
}

float ComputeMeanRating(const std::vector<Rating>& ratings) {
  if (ratings.empty()) return kParams.default_mean;
  double sum = 0;
  for (const Rating& rating : ratings) sum += rating.value;
  return static_cast<float>(sum / static_cast<double>(ratings.size()));
}

}  // namespace

RatingBiases::RatingBiases(const Dataset& dataset, const Domain& domain,
                           const std::vector<bool>& holdout_mask)
    : user_biases_(dataset.histories.size()), item_sums_(domain.size()) {
  const std::vector<Rating> ratings = CollectRatings(dataset, domain, holdout_mask);
  mean_ = ComputeMeanRating(ratings);
  for (int iteration = 0; iteration < kParams.iterations; ++iteration) {
    for (auto rating = ratings.begin(); rating != ratings.end();) {
      const uint32_t user_index = rating->user_index;
      RatingSums sums;
      for (; rating != ratings.end() && rating->user_index == user_index; ++rating) {
        const float item_bias =
            item_sums_[rating->item_index.value()].ComputeBias(kParams.item_shrinkage);
        sums.count += 1;
        sums.residual_sum += rating->value - mean_ - item_bias;
      }
      user_biases_[user_index] = sums.ComputeBias(kParams.user_shrinkage);
    }
    std::ranges::fill(item_sums_, RatingSums{});
    for (const auto& [user_index, item_index, value] : ratings) {
      RatingSums& sums = item_sums_[item_index.value()];
      sums.count += 1;
      sums.deviation_sum += value - mean_;
      sums.residual_sum += value - mean_ - user_biases_[user_index];
    }
  }
}

void RatingBiases::FitSimilarItemBiases(const Domain& domain, const Matrix& embeddings) {
  const auto get_embedding = [&](DomainItemIndex item_index) {
    return embeddings.row(domain.ToItemIndex(item_index).value());
  };
  Matrix weighted_embeddings(item_sums_.size(), embeddings.cols());
  Vector weighted_biases(weighted_embeddings.rows());
  for (const DomainItemIndex item_index : domain.indexes()) {
    const RatingSums& sums = item_sums_[item_index.value()];
    const float weight = std::sqrt(sums.count / (sums.count + kParams.item_shrinkage));
    weighted_embeddings.row(item_index.value()) = weight * get_embedding(item_index);
    weighted_biases[item_index.value()] = weight * sums.residual_sum / std::max(sums.count, 1.0F);
  }
  Matrix gram = weighted_embeddings.transpose() * weighted_embeddings;
  gram.diagonal().array() += kParams.similar_item_l2_penalty;
  const Vector coefficients = gram.llt().solve((weighted_biases * weighted_embeddings).transpose());
  for (const DomainItemIndex item_index : domain.indexes())
    item_sums_[item_index.value()].similar_item_bias = coefficients.dot(get_embedding(item_index));
}

float RatingBiases::GetExpectedRating(DomainItemIndex item_index) const {
  return mean_ + item_sums_[item_index.value()].ComputeBias(kParams.item_shrinkage);
}

float RatingBiases::GetItemMean(DomainItemIndex item_index) const {
  const RatingSums& sums = item_sums_[item_index.value()];
  return mean_ + sums.deviation_sum / (sums.count + kParams.baseline_shrinkage);
}

RatingBiases::ItemRatingFeatures RatingBiases::ComputeFeatures(const RatingSums& sums) {
  const float similar_item_feature = kParams.similar_item_gain * kRatingGain *
                                     sums.similar_item_bias / (sums.count + kParams.item_shrinkage);
  ItemRatingFeatures features;
  features << 1, kRatingGain * sums.ComputeBias(kParams.weak_item_shrinkage),
      kRatingGain * sums.ComputeBias(kParams.item_shrinkage),
      kRatingGain * sums.ComputeBias(kParams.strong_item_shrinkage),
      kRatingGain * sums.deviation_sum / (sums.count + kParams.deviation_shrinkage),
      kParams.log_count_gain * std::log1p(sums.count) - kParams.log_count_offset,
      sums.count > 0 ? similar_item_feature : 0;
  return features;
}

Matrix RatingBiases::ComputeItemRatingFeatures() const {
  Matrix features(item_sums_.size() + 1, kItemFeatureCount);
  for (Index row = 0; row < std::ssize(item_sums_); ++row)
    features.row(row) = ComputeFeatures(item_sums_[row]);
  // An unknown item is usually new, not obscure, so it has no bias and the rating count of the item
  // of a typical rating.
  double rating_count = 0;
  double log_count_sum = 0;
  for (const RatingSums& sums : item_sums_) {
    rating_count += sums.count;
    log_count_sum += sums.count * std::log1p(sums.count);
  }
  features.bottomRows(1) = ComputeFeatures(
      {.count = static_cast<float>(std::expm1(log_count_sum / std::max(rating_count, 1.0)))});
  return features;
}

RatingBiases::ItemRatingFeatures RatingBiases::ComputeLeaveOneOutFeatures(
    uint32_t user_index, DomainItemIndex item_index, float rating) const {
  const RatingSums& sums = item_sums_[item_index.value()];
  const float deviation = rating - mean_;
  return ComputeFeatures(
      {.count = sums.count - 1,
       .deviation_sum = sums.deviation_sum - deviation,
       .residual_sum = sums.residual_sum - (deviation - user_biases_[user_index]),
       .similar_item_bias = sums.similar_item_bias});
}

std::optional<RatingBiases> FitTargetBiases(const Dataset& dataset, const Domain& target,
                                            const std::vector<bool>& holdout_mask,
                                            const Matrix& embeddings) {
  if (!target.scale) return std::nullopt;
  RatingBiases biases(dataset, target, holdout_mask);
  biases.FitSimilarItemBiases(target, embeddings);
  return biases;
}

}  // namespace bridgerec
