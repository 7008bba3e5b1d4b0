#include "core/train/baselines/nipt_paper.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/ragged.h"
#include "core/base/status.h"
#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/model/forward_pass.h"
#include "core/model/neighbor_pool.h"
#include "core/model/network.h"
#include "core/model/supplementing.h"
#include "core/retrieval/neighbor_index.h"
#include "core/train/baselines/descent.h"
#include "core/train/baselines/gather_rows.h"
#include "core/train/baselines/hyperparameters.h"
#include "core/train/baselines/perceptron.h"
#include "core/train/nipt/backward.h"

namespace bridgerec {
namespace {

using baselines::kNiptPaperMetaUnitCount;

constexpr FactorizationOptions kUnbiasedFactorization{
    .use_biases = false, .l2_penalty = baselines::kNiptPaperFactorL2Penalty};
constexpr size_t kQueriesPerTask = 256;

// By user index: the indexes of that user's neighbors, nearest first.
using NeighborLists = std::vector<std::vector<uint32_t>>;

// Returns the nearest users by `source_users` (equation 2) of each user whose source history is
// shorter than attended_item_count. Every list is empty without supplementing.
NeighborLists FindNeighbors(const BaselineTask& task, const Matrix& source_users) {
  const auto attended_item_count = static_cast<size_t>(task.options.attended_item_count);
  std::vector<uint32_t> candidates;
  std::vector<uint32_t> query_users;
  for (uint32_t user_index = 0;
       user_index < task.source_ratings.size() && task.options.use_supplementing; ++user_index) {
    if (task.source_ratings[user_index].empty()) continue;
    candidates.push_back(user_index);
    if (task.source_ratings[user_index].size() < attended_item_count)
      query_users.push_back(user_index);
  }
  const NeighborPool pool{candidates,
                          NeighborIndex::BuildExact(GatherRows(source_users, candidates))};
  NeighborLists neighbors(task.source_ratings.size());
  task.thread_pool.ParallelForRanges(
      query_users.size(), kQueriesPerTask, [&](size_t first, size_t size) {
        const UserBatch users = std::span(query_users).subspan(first, size);
        const Ragged<uint32_t> nearest_users =
            pool.FindNearestUsers(GatherRows(source_users, users), attended_item_count);
        for (size_t i = 0; i < size; ++i) neighbors[users[i]].assign_range(nearest_users[i]);
      });
  return neighbors;
}

// The network's inputs for a batch of users. It is not copyable, because it points into itself.
class FeatureBatch {
 public:
  FeatureBatch(const BaselineTask& task, const Factors& source_factors,
               const NeighborLists& neighbors, UserBatch users)
      : features_(users.size()) {
    const auto attended_item_count = static_cast<size_t>(task.options.attended_item_count);
    for (const uint32_t user_index : users) {
      UserFeatures& user = features_[pointers_.size()];
      user.features = source_factors.users.row(user_index);
      user.item_embeddings = GatherRows(
          source_factors.items,
          SupplementHistory(task.source_ratings[user_index], neighbors[user_index],
                            task.source_ratings, attended_item_count, {}, attended_item_count));
      pointers_.push_back(&user);
    }
  }
  FeatureBatch(const FeatureBatch&) = delete;
  FeatureBatch& operator=(const FeatureBatch&) = delete;

  Batch batch() const { return pointers_; }

 private:
  std::vector<UserFeatures> features_;
  std::vector<const UserFeatures*> pointers_;
};

Network InitializeNetwork(const TrainOptions& options) {
  constexpr Index kWidth = baselines::kFactorWidth;
  RandomEngine random = MakeRandomEngine(options.seed, RandomStream::kWeights);
  const auto sample_square = [&] {
    return SampleGaussianMatrix(kWidth, kWidth, 1 / std::sqrt(float{kWidth}), random);
  };
  const auto sample_generator = [&] {
    return Dense{SampleGaussianMatrix(kNiptPaperMetaUnitCount, kWidth * kWidth,
                                      baselines::kNiptPaperGeneratorInitStddev, random),
                 sample_square().reshaped(1, kWidth * kWidth)};
  };
  return {.center = Vector::Zero(kWidth),
          .scale = Vector::Ones(kWidth),
          .query = options.use_attention ? sample_square() : Matrix::Zero(kWidth, kWidth),
          .key = options.use_attention ? sample_square() : Matrix::Zero(kWidth, kWidth),
          .value = sample_square(),
          .neighbor_item_offset = Matrix::Zero(1, 1),
          .meta_hidden = Perceptron(kWidth, kNiptPaperMetaUnitCount, 1, random).hidden,
          .meta_first = sample_generator(),
          .meta_second = sample_generator(),
          .shared = {Matrix::Zero(kWidth, kWidth), Matrix::Zero(1, kWidth)},
          .skip = Matrix::Zero(kWidth, kWidth)};
}

// Returns the matrices that the paper has. If `query` and `key` are both 0 they have no gradient,
// so without attention they stay 0.
std::vector<Matrix*> ListTrainedWeights(Network& network) {
  return {&network.query,
          &network.key,
          &network.value,
          &network.meta_hidden.weights,
          &network.meta_hidden.bias,
          &network.meta_first.weights,
          &network.meta_first.bias,
          &network.meta_second.weights,
          &network.meta_second.bias};
}

}  // namespace

absl::StatusOr<Factors> FitNiptPaper(const BaselineTask& task) {
  const Factors source_factors = task.FactorizeSources(kUnbiasedFactorization);
  Factors target_factors = task.FactorizeTarget(kUnbiasedFactorization);
  const NeighborLists neighbors = FindNeighbors(task, source_factors.users);

  Network network = InitializeNetwork(task.options);
  const auto compute_loss = [&](UserBatch users, std::vector<Matrix>& gradients) {
    const FeatureBatch features(task, source_factors, neighbors, users);
    const ForwardActivations activations = RunForwardPass(network, features.batch());
    const Loss loss =
        ComputeRatingLoss(task, target_factors, users, activations.mapped_user_embeddings);
    Network gradient = RunBackwardPass(network, features.batch(), activations, loss.grad_users);
    for (const Matrix* matrix : ListTrainedWeights(gradient)) gradients.push_back(*matrix);
    return loss.value;
  };
  RETURN_IF_ERROR(MinimizeLoss(task, ListTrainedWeights(network), /*l2_penalty=*/0, compute_loss));

  const auto map_users = [&](UserBatch users) {
    const FeatureBatch features(task, source_factors, neighbors, users);
    return RunForwardPass(network, features.batch()).mapped_user_embeddings;
  };
  MapColdUsers(task, map_users, target_factors);
  return target_factors;
}

}  // namespace bridgerec
