#include "core/train/nipt/fold.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/model/neighbor_pool.h"
#include "core/model/supplementing.h"
#include "core/retrieval/neighbor_index.h"
#include "core/train/nipt/holdout_policy.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/mine_cooccurrences.h"
#include "core/train/nipt/neighbor_candidates.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.cross_fitting;

// Sets the user_features of `examples`, with one search of `neighbor_pool` for all of them.
void SetUserFeatures(const TrainContext& context, const OverlapUsers& overlap,
                     const ItemStatistics& item_statistics, const NeighborPool& neighbor_pool,
                     std::span<Example> examples) {
  Matrix user_embeddings(examples.size(), item_statistics.embeddings.cols());
  for (Index row = 0; row < user_embeddings.rows(); ++row) {
    user_embeddings.row(row) =
        FoldIn(item_statistics.embeddings, overlap.source_histories[examples[row].overlap_index]);
  }
  const Ragged<uint32_t> neighbors = neighbor_pool.FindNearestUsers(user_embeddings);
  for (size_t row = 0; row < examples.size(); ++row) {
    const History history = overlap.source_histories[examples[row].overlap_index];
    examples[row].user_features = ComputeUserFeatures(
        item_statistics, history,
        SupplementHistory(history, neighbors[row], context.dataset.histories,
                          context.options.attended_item_count, overlap.input_item_mask));
  }
}

// Sets the target_embedding and the weight of `example`.
void SetTargetEmbedding(const OverlapUsers& overlap, const ItemFeatures& item_features,
                        Example& example) {
  example.target_embedding.setZero(item_features.layout().width);
  float total_weight = 0;
  for (const DomainEvent& event : overlap.target_histories[example.overlap_index]) {
    if (item_features.SumRepeatedItemWeights({&event, 1}) == 0) continue;
    example.target_embedding +=
        event.weight * item_features.ComputeLeaveOneOutFeatures(example.overlap_index, event);
    total_weight += event.weight;
  }
  if (total_weight > 0) example.target_embedding /= total_weight;
  example.weight = std::sqrt(total_weight);
}

}  // namespace

Fold BuildFold(const TrainContext& context, const OverlapUsers& overlap, int fold_index,
               ItemStatistics item_statistics) {
  Fold fold{.fold_index = fold_index};
  fold.item_statistics = std::make_unique<ItemStatistics>(std::move(item_statistics));
  fold.item_features = std::make_unique<ItemFeatures>(overlap, *fold.item_statistics,
                                                      HoldoutPolicy::kExcludeValidationUsers);

  // Co-occurrences and neighbors come from the other folds, so no user is their own neighbor.
  const auto is_out_of_fold = [&](const OverlapUser& user) {
    return user.fold_index != fold_index && !user.is_validation;
  };
  if (context.options.use_cooccurrence)
    fold.cooccurrence.related_items = MineSourceCooccurrences(context, overlap, is_out_of_fold);

  std::vector<uint32_t> neighbor_candidates;
  for (size_t overlap_index = 0; overlap_index < overlap.users.size(); ++overlap_index) {
    const OverlapUser& user = overlap.users[overlap_index];
    if (context.options.use_supplementing && is_out_of_fold(user))
      neighbor_candidates.push_back(user.user_index);
    if (user.fold_index != fold_index) continue;
    if (user.is_validation) {
      fold.validation_examples.push_back({.overlap_index = overlap_index});
    } else if (fold.training_examples.size() < kParams.max_examples_per_fold) {
      fold.training_examples.push_back({.overlap_index = overlap_index});
    }
  }
  const NeighborPool neighbor_pool =
      BuildNeighborPool(context.dataset, fold.item_statistics->embeddings,
                        std::move(neighbor_candidates), NeighborIndex::BuildExact);
  for (const std::span<Example> examples :
       {std::span(fold.training_examples), std::span(fold.validation_examples)}) {
    context.thread_pool.ParallelForRanges(
        examples.size(), kParams.search_batch_size, [&](size_t first, size_t size) {
          SetUserFeatures(context, overlap, *fold.item_statistics, neighbor_pool,
                          examples.subspan(first, size));
        });
  }
  context.thread_pool.ParallelFor(fold.training_examples.size(), [&](size_t index) {
    SetTargetEmbedding(overlap, *fold.item_features, fold.training_examples[index]);
  });
  return fold;
}

}  // namespace bridgerec
