#include "core/train/baselines/descent.h"

#include <cstddef>

#include "core/base/status.h"
#include "core/dataset/event.h"
#include "core/math/optimizer.h"
#include "core/math/random.h"
#include "core/train/baselines/hyperparameters.h"

namespace bridgerec {

using baselines::kMappingBatchSize;
using baselines::kMappingLearningRate;
using baselines::kMappingStepCount;

Loss ComputeDistanceLoss(const Matrix& mapped_users, const Matrix& target_embeddings) {
  const auto user_count = static_cast<float>(mapped_users.rows());
  return {(mapped_users - target_embeddings).squaredNorm() / (2 * user_count),
          (mapped_users - target_embeddings) / user_count};
}

Loss ComputeRatingLoss(const BaselineTask& task, const Factors& target_factors, UserBatch users,
                       const Matrix& mapped_users) {
  Loss loss{0, Matrix::Zero(mapped_users.rows(), mapped_users.cols())};
  float rating_count = 0;
  for (Index row = 0; row < mapped_users.rows(); ++row) {
    for (const Event& event : task.target_ratings[users[row]]) {
      const auto item = target_factors.items.row(event.item_index.value());
      const float error = target_factors.item_offsets[event.item_index.value()] +
                          mapped_users.row(row).dot(item) - ToStars(event.rating);
      loss.value += error * error / 2;
      loss.grad_users.row(row) += error * item;
      rating_count += 1;
    }
  }
  return {loss.value / rating_count, loss.grad_users / rating_count};
}

absl::Status MinimizeLoss(const BaselineTask& task, std::span<Matrix* const> weights,
                          float l2_penalty, BatchLossFunction compute_loss) {
  const std::vector<uint32_t>& users = task.shared_users;
  std::vector<AdamParameter> parameters;
  parameters.reserve(weights.size());
  for (const Matrix* matrix : weights) {
    parameters.emplace_back(
        *matrix,
        AdamParameter::Options{.l2_penalty = l2_penalty / static_cast<float>(users.size())});
  }
  RandomEngine random = MakeRandomEngine(task.options.seed, RandomStream::kBatches);
  for (int step = 0; step < kMappingStepCount; ++step) {
    std::vector<uint32_t> batch(kMappingBatchSize);
    for (uint32_t& user_index : batch) user_index = users[random() % users.size()];
    std::vector<Matrix> gradients;
    const double loss = compute_loss(batch, gradients);
    RETURN_IF_ERROR(CheckLoss(loss, step));
    task.progress.RecordLoss(loss);
    for (size_t i = 0; i < weights.size(); ++i) {
      parameters[i].Step(gradients[i],
                         kMappingLearningRate * ComputeLearningRateFactor(step, kMappingStepCount));
      parameters[i].WriteTo(*weights[i]);
    }
  }
  return absl::OkStatus();
}

void MapColdUsers(const BaselineTask& task, absl::FunctionRef<Matrix(UserBatch)> map_users,
                  Factors& target_factors) {
  std::vector<uint32_t> cold_users;
  for (uint32_t user_index = 0; user_index < task.source_ratings.size(); ++user_index) {
    if (task.target_ratings[user_index].empty() && !task.source_ratings[user_index].empty())
      cold_users.push_back(user_index);
  }
  task.thread_pool.ParallelForRanges(
      cold_users.size(), kMappingBatchSize, [&](size_t first, size_t size) {
        const Matrix mapped_users = map_users(std::span(cold_users).subspan(first, size));
        for (Index row = 0; row < mapped_users.rows(); ++row)
          target_factors.users.row(cold_users[first + row]) = mapped_users.row(row);
      });
}

}  // namespace bridgerec
