#include "core/train/baselines/unmapped.h"

#include <cstdint>
#include <vector>

#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/features/item_statistics.h"
#include "core/features/user_rating_features.h"
#include "core/math/matrix.h"
#include "core/train/baselines/hyperparameters.h"
#include "core/train/nipt/count_item_statistics.h"
#include "core/train/nipt/rating_biases.h"

namespace bridgerec {

Factors FitItemMean(const BaselineTask& task) {
  const auto item_count = static_cast<Index>(task.dataset.item_count());
  Factors factors{Matrix(task.source_ratings.size(), 0), Matrix(item_count, 0),
                  Vector::Zero(item_count)};
  const RatingBiases biases(task.dataset, task.target, {});
  for (const DomainItemIndex index : task.target.indexes())
    factors.item_offsets[task.target.ToItemIndex(index).value()] =
        ToStars(biases.GetItemMean(index));
  return factors;
}

Factors FitBiasTransfer(const BaselineTask& task) {
  const ItemStatistics item_statistics = CountItemStatistics(task.dataset, task.thread_pool);
  const Vector& expected_ratings = item_statistics.expected_ratings;
  Factors factors{Matrix(task.source_ratings.size(), 1), Matrix::Ones(expected_ratings.size(), 1),
                  expected_ratings.unaryExpr(&ToStars)};
  double product_sum = 0;
  double square_sum = baselines::kBiasTransferL2Penalty;
  for (uint32_t user_index = 0; user_index < task.source_ratings.size(); ++user_index) {
    const float source_bias = ComputeUserRatingFeatures(
        item_statistics, task.source_ratings[user_index])[kMediumBiasFeatureIndex];
    factors.users(user_index, 0) = source_bias;
    for (const Event& event : task.target_ratings[user_index]) {
      product_sum +=
          source_bias * (ToStars(event.rating) - factors.item_offsets[event.item_index.value()]);
      square_sum += source_bias * source_bias;
    }
  }
  factors.users *= static_cast<float>(product_sum / square_sum);
  return factors;
}

Factors FitTargetOnly(const BaselineTask& task) { return task.FactorizeTarget(); }

Factors FitCmf(const BaselineTask& task) {
  std::vector<const Domain*> domains = task.source_domains;
  domains.push_back(&task.target);
  return FactorizeRatings(task.dataset, domains, FactorizationOptions(), task.options,
                          task.thread_pool);
}

}  // namespace bridgerec
