#include "core/train/baselines/common_mapping.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/base/status.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/train/baselines/descent.h"
#include "core/train/baselines/gather_rows.h"
#include "core/train/baselines/hyperparameters.h"
#include "core/train/baselines/perceptron.h"

namespace bridgerec {
namespace {

using baselines::kFactorWidth;

// Returns a second loss of `mapping` on `users`, and adds its gradients to `gradients`.
using AuxiliaryLossFunction = absl::FunctionRef<double(const Perceptron& mapping, UserBatch users,
                                                       std::vector<Matrix>& gradients)>;

double ComputeZeroLoss(const Perceptron& /*mapping*/, UserBatch /*users*/,
                       std::vector<Matrix>& /*gradients*/) {
  return 0;
}

// Fits a perceptron from `source_users` to target_factors.users, and then replaces the cold users'
// rows of the latter with its outputs.
absl::Status FitAndApplyMapping(const BaselineTask& task, const Matrix& source_users,
                                Factors& target_factors,
                                AuxiliaryLossFunction compute_auxiliary_loss = ComputeZeroLoss) {
  RandomEngine random = MakeRandomEngine(task.options.seed, RandomStream::kWeights);
  Perceptron mapping(source_users.cols(), baselines::kCommonMappingUnitCount,
                     target_factors.users.cols(), random);
  const auto compute_loss = [&](UserBatch users, std::vector<Matrix>& gradients) {
    const Matrix inputs = GatherRows(source_users, users);
    const Loss loss = ComputeDistanceLoss(mapping(inputs), GatherRows(target_factors.users, users));
    mapping.Backward(inputs, loss.grad_users, gradients);
    return loss.value + compute_auxiliary_loss(mapping, users, gradients);
  };
  RETURN_IF_ERROR(
      MinimizeLoss(task, mapping.ListWeights(), baselines::kCommonMappingL2Penalty, compute_loss));
  MapColdUsers(
      task, [&](UserBatch users) { return mapping(GatherRows(source_users, users)); },
      target_factors);
  return absl::OkStatus();
}

// Returns two source items for each of `users`: one that they rated, then one that any user rated.
std::vector<ItemIndex> SampleTripletItems(const BaselineTask& task, UserBatch users,
                                          RandomEngine& random) {
  std::vector<ItemIndex> item_indexes;
  for (const uint32_t user_index : users) {
    for (const History events :
         {task.source_ratings[user_index], History(task.source_ratings.values)}) {
      item_indexes.push_back(events[random() % events.size()].item_index);
    }
  }
  return item_indexes;
}

// Returns SSCDR's triplet loss and adds its gradients to `gradients`. `item_factors` has a positive
// and then a negative row for each of `users`, whose rows of `target_users` are the anchors.
double ComputeTripletLoss(const Perceptron& mapping, const Matrix& item_factors,
                          const Matrix& target_users, UserBatch users,
                          std::vector<Matrix>& gradients) {
  // Holds the mapped items, then their differences from the anchors, then the gradient by them.
  Matrix outputs = mapping(item_factors);
  const float weight = baselines::kSscdrTripletWeight / static_cast<float>(users.size());
  double loss = 0;
  for (Index row = 0; row < std::ssize(users); ++row) {
    auto positive = outputs.row(2 * row);
    auto negative = outputs.row(2 * row + 1);
    positive -= target_users.row(users[row]);
    negative -= target_users.row(users[row]);
    const float hinge = std::max(
        baselines::kSscdrTripletMargin + positive.squaredNorm() - negative.squaredNorm(), 0.0F);
    loss += weight * hinge;
    positive *= hinge > 0 ? 2 * weight : 0;
    negative *= hinge > 0 ? -2 * weight : 0;
  }
  std::vector<Matrix> triplet_gradients;
  mapping.Backward(item_factors, outputs, triplet_gradients);
  for (size_t i = 0; i < triplet_gradients.size(); ++i) gradients[i] += triplet_gradients[i];
  return loss;
}

}  // namespace

absl::StatusOr<Factors> FitEmcdr(const BaselineTask& task) {
  Factors target_factors = task.FactorizeTarget();
  RETURN_IF_ERROR(FitAndApplyMapping(task, task.FactorizeSources().users, target_factors));
  return target_factors;
}

absl::StatusOr<Factors> FitDcdcsr(const BaselineTask& task) {
  const Matrix source_users = task.FactorizeSources().users;
  Factors target_factors = task.FactorizeTarget();
  for (const uint32_t user_index : task.shared_users) {
    const auto source_count = static_cast<float>(task.source_ratings[user_index].size());
    const float source_weight =
        source_count / (source_count + static_cast<float>(task.target_ratings[user_index].size()));
    target_factors.users.row(user_index) =
        source_weight * source_users.row(user_index) +
        (1 - source_weight) * target_factors.users.row(user_index);
  }
  RefitItems(task.dataset, task.target, target_factors, task.thread_pool);
  RETURN_IF_ERROR(FitAndApplyMapping(task, source_users, target_factors));
  return target_factors;
}

absl::StatusOr<Factors> FitSscdr(const BaselineTask& task) {
  Factors source_factors = task.FactorizeSources();
  Factors target_factors = task.FactorizeTarget();
  source_factors.items.col(kFactorWidth).setZero();  // An item has no counterpart of a user's bias.
  for (uint32_t user_index = 0; user_index < task.source_ratings.size(); ++user_index) {
    const History ratings = task.source_ratings[user_index];
    for (const Event& event : ratings)
      source_factors.users.row(user_index) += source_factors.items.row(event.item_index.value());
    source_factors.users.row(user_index).head(kFactorWidth) /=
        static_cast<float>(ratings.size() + 1);
  }

  RandomEngine random = MakeRandomEngine(task.options.seed, RandomStream::kBatches, 1);
  const auto compute_triplet_loss = [&](const Perceptron& mapping, UserBatch users,
                                        std::vector<Matrix>& gradients) {
    const Matrix item_factors =
        GatherRows(source_factors.items, SampleTripletItems(task, users, random));
    return ComputeTripletLoss(mapping, item_factors, target_factors.users, users, gradients);
  };
  RETURN_IF_ERROR(
      FitAndApplyMapping(task, source_factors.users, target_factors, compute_triplet_loss));
  return target_factors;
}

}  // namespace bridgerec
