#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/features/item_statistics.h"
#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/model/cooccurrence_model.h"
#include "core/train/nipt/item_features.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// One shared user, presented as a cold-start user. A validation example has only the first two
// fields.
struct Example {
  size_t overlap_index = 0;
  UserFeatures user_features;  // Of their source events.
  // The weighted mean of the leave-one-out features of their target items that have another user.
  Vector target_embedding;
  float weight = 0;  // The square root of the summed event weight of those items.
};

// One fold of the shared users, with embeddings that were computed without their target events. To
// the network they then look like users who are new to the target.
struct Fold {
  int fold_index = 0;
  // On the heap, so that the reference of item_features to item_statistics survives a move.
  std::unique_ptr<const ItemStatistics> item_statistics;
  std::unique_ptr<const ItemFeatures> item_features;  // Without the validation users.
  CooccurrenceModel cooccurrence;                     // Mined from the other folds; no weights.
  std::vector<Example> training_examples;
  std::vector<Example> validation_examples;
};

// By fold index.
using Folds = std::array<Fold, kFoldCount>;

// Returns the fold `fold_index` of `overlap`, which must outlive it. The embeddings of
// `item_statistics` must exclude the target events of that fold's users. Thread-safe.
Fold BuildFold(const TrainContext& context, const OverlapUsers& overlap, int fold_index,
               ItemStatistics item_statistics);

}  // namespace bridgerec
