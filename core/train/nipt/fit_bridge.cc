#include "core/train/nipt/fit_bridge.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/math/optimizer.h"
#include "core/math/random.h"
#include "core/model/forward_pass.h"
#include "core/train/common/train_options.h"
#include "core/train/nipt/backward.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/item_sampler.h"
#include "core/train/nipt/network_init.h"
#include "core/train/nipt/ranking_loss.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.bridge;

// One fold's part of every batch. It has its own random engine, so the thread count cannot affect
// it.
class Shard {
 public:
  Shard(const Fold& fold, RandomEngine random)
      : fold_(&fold), random_(random), item_sampler_(*fold.item_features) {
    std::vector<double> weights;
    weights.reserve(fold.training_examples.size());
    for (const Example& example : fold.training_examples) weights.push_back(example.weight);
    example_weight_ = static_cast<float>(std::reduce(weights.begin(), weights.end()));
    if (example_weight_ == 0) return;
    example_distribution_ = {weights.begin(), weights.end()};
  }

  // The summed weight of the fold's examples.
  float example_weight() const { return example_weight_; }
  double loss() const { return loss_; }
  const Network& gradient() const { return gradient_; }

  // Samples a batch, and sets loss() and gradient() to its share of the mean over all shards.
  void ComputeGradient(const Network& network, float total_example_weight) {
    constexpr Index kBatchSize = kParams.batch_size_per_fold;
    std::vector<const UserFeatures*> batch(kBatchSize);
    Matrix target_embeddings(kBatchSize, network.output_width());
    for (Index row = 0; row < kBatchSize; ++row) {
      const Example& example = fold_->training_examples[example_distribution_(random_)];
      batch[row] = &example.user_features;
      target_embeddings.row(row) = example.target_embedding;
    }
    const ItemSample sample = item_sampler_.SampleItems(kParams.sampled_item_count, random_);
    const ForwardActivations activations = RunForwardPass(network, batch);
    const Loss loss = ComputeRankingLoss(activations.mapped_user_embeddings, target_embeddings,
                                         sample.vectors, sample.log_q);
    const float scale = example_weight_ / total_example_weight / kBatchSize;
    loss_ = loss.value * scale;
    gradient_ = RunBackwardPass(network, batch, activations, loss.grad_users * scale);
  }

 private:
  const Fold* fold_;
  RandomEngine random_;
  ItemSampler item_sampler_;
  float example_weight_ = 0;
  std::discrete_distribution<size_t> example_distribution_;

  double loss_ = 0;
  Network gradient_;
};

}  // namespace

absl::StatusOr<Network> FitBridge(const TrainContext& context, const Folds& folds,
                                  Progress& progress) {
  const TrainOptions& options = context.options;
  std::vector<Shard> shards;
  float total_example_weight = 0;
  for (const Fold& fold : folds) {
    Shard shard(fold, MakeRandomEngine(options.seed, RandomStream::kBatches, fold.fold_index));
    total_example_weight += shard.example_weight();
    if (shard.example_weight() > 0) shards.push_back(std::move(shard));
  }
  RandomEngine random = MakeRandomEngine(options.seed, RandomStream::kWeights);
  NetworkInit init =
      InitializeNetwork(folds, std::max(total_example_weight, 1.0F), options.use_attention, random);
  Network& network = init.network;

  for (int step = 0; step < options.step_count && !shards.empty(); ++step) {
    context.thread_pool.ParallelFor(shards.size(), [&](size_t shard_index) {
      shards[shard_index].ComputeGradient(network, total_example_weight);
    });
    double loss = shards[0].loss();
    Network gradient = shards[0].gradient();
    for (const Shard& shard : std::span(shards).subspan(1)) {
      loss += shard.loss();
      ForEachWeight([](const char*, Matrix& sum, const Matrix& term) { sum += term; }, gradient,
                    shard.gradient());
    }
    RETURN_IF_ERROR(CheckLoss(loss, step));
    const float learning_rate =
        options.learning_rate * ComputeLearningRateFactor(step, options.step_count);
    ForEachWeight(
        [&](const char* name, Matrix& weights, const Matrix& grad_weights) {
          AdamParameter& parameter = init.parameters.at(name);
          parameter.Step(grad_weights, learning_rate);
          parameter.WriteTo(weights);
        },
        network, gradient);
    progress.RecordLoss(loss);
    progress.UpdateStage((step + 1.0) / options.step_count);
  }
  return std::move(network);
}

}  // namespace bridgerec
