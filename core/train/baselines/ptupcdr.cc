#include "core/train/baselines/ptupcdr.h"

#include <cstdint>

#include "core/base/status.h"
#include "core/model/forward_pass.h"
#include "core/model/supplementing.h"
#include "core/train/baselines/gather_rows.h"
#include "core/train/baselines/hyperparameters.h"

namespace bridgerec {
namespace {

// Returns the rows of activations.items and activations.attention that belong to `user`.
auto GetItemRows(const PersonalizedBridge::Activations& activations, Index user) {
  return Eigen::seqN(activations.item_indexes.offsets[user], activations.item_indexes[user].size());
}

}  // namespace

PersonalizedBridge::PersonalizedBridge(Index width, RandomEngine& random)
    : meta_network_(width, baselines::kPtupcdrMetaUnitCount, width * width, random),
      attention_network_(width, width, 1, random) {}

std::vector<Matrix*> PersonalizedBridge::ListWeights() {
  std::vector<Matrix*> weights = meta_network_.ListWeights();
  weights.append_range(attention_network_.ListWeights());
  return weights;
}

PersonalizedBridge::Activations PersonalizedBridge::Forward(const Factors& source_factors,
                                                            const Ragged<Event>& histories,
                                                            UserBatch users) const {
  Activations activations{.source_users = GatherRows(source_factors.users, users)};
  const Matrix& source_users = activations.source_users;
  for (const uint32_t user_index : users) {
    activations.item_indexes.AddRow(
        SupplementHistory(histories[user_index], {}, {}, baselines::kPtupcdrAttendedItemCount));
  }
  activations.items = GatherRows(source_factors.items, activations.item_indexes.values);
  activations.attention = attention_network_(activations.items);
  activations.characteristics.resizeLike(source_users);
  for (Index user = 0; user < source_users.rows(); ++user) {
    auto weights = activations.attention(GetItemRows(activations, user), 0);
    weights = (weights.array() - weights.maxCoeff()).exp();
    weights /= weights.sum();
    activations.characteristics.row(user) = weights.transpose().lazyProduct(
        activations.items(GetItemRows(activations, user), Eigen::all));
  }
  const Matrix bridges = meta_network_(activations.characteristics);
  activations.mapped_users.resizeLike(source_users);
  for (Index user = 0; user < source_users.rows(); ++user) {
    activations.mapped_users.row(user) =
        source_users.row(user).lazyProduct(GetGeneratedLayer(bridges, user, source_users.cols()));
  }
  return activations;
}

void PersonalizedBridge::Backward(const Activations& activations, const Matrix& grad_mapped_users,
                                  std::vector<Matrix>& gradients) const {
  const Matrix& source_users = activations.source_users;
  const Index width = source_users.cols();
  Matrix grad_bridges(source_users.rows(), width * width);
  for (Index user = 0; user < source_users.rows(); ++user) {
    GetGeneratedLayer(grad_bridges, user, width) =
        source_users.row(user).transpose().lazyProduct(grad_mapped_users.row(user));
  }
  const Matrix grad_characteristics =
      meta_network_.Backward(activations.characteristics, grad_bridges, gradients);
  Matrix grad_logits(activations.items.rows(), 1);
  for (Index user = 0; user < source_users.rows(); ++user) {
    for (auto row = static_cast<Index>(activations.item_indexes.offsets[user]);
         row < static_cast<Index>(activations.item_indexes.offsets[user + 1]); ++row) {
      grad_logits(row) = activations.attention(row) *
                         grad_characteristics.row(user).dot(activations.items.row(row) -
                                                            activations.characteristics.row(user));
    }
  }
  attention_network_.Backward(activations.items, grad_logits, gradients);
}

absl::StatusOr<Factors> FitPtupcdr(const BaselineTask& task) {
  const Factors source_factors = task.FactorizeSources();
  Factors target_factors = task.FactorizeTarget();
  RandomEngine random = MakeRandomEngine(task.options.seed, RandomStream::kWeights);
  PersonalizedBridge bridge(source_factors.users.cols(), random);
  const auto compute_loss = [&](UserBatch users, std::vector<Matrix>& gradients) {
    const PersonalizedBridge::Activations activations =
        bridge.Forward(source_factors, task.source_ratings, users);
    const Loss loss = ComputeRatingLoss(task, target_factors, users, activations.mapped_users);
    bridge.Backward(activations, loss.grad_users, gradients);
    return loss.value;
  };
  RETURN_IF_ERROR(
      MinimizeLoss(task, bridge.ListWeights(), baselines::kPtupcdrL2Penalty, compute_loss));

  const auto map_users = [&](UserBatch users) {
    return bridge.Forward(source_factors, task.source_ratings, users).mapped_users;
  };
  MapColdUsers(task, map_users, target_factors);
  return target_factors;
}

}  // namespace bridgerec
