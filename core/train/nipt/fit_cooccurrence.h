#pragma once

#include <cstddef>
#include <span>

#include "core/dataset/event.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/model/cooccurrence_model.h"
#include "core/train/nipt/fit_offsets.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/item_features.h"
#include "core/train/nipt/item_sampler.h"
#include "core/train/nipt/mapped_users.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// A shared user's query, and the target events that it should rank first.
struct RankingExample {
  size_t overlap_index = 0;
  Vector query;
  DomainHistory ground_truth;
};

// Returns `example` reduced to the offsets of `related_items`, which were looked up for a history
// of `history_length` events. `sample` estimates the softmax's normalizer. Thread-safe.
OffsetExample MakeCooccurrenceExample(const RankingExample& example,
                                      std::span<const RelatedItem> related_items,
                                      size_t history_length, const ItemFeatures& item_features,
                                      const ItemSample& sample);

// Returns CooccurrenceModel::weights, fitted to the ranking loss with the network's outputs
// `mapped_users` held constant. Each of `folds` looks up items that were mined without it, so
// co-occurrences that predict nothing new get no weight.
Vector FitCooccurrenceWeights(const TrainContext& context, const OverlapUsers& overlap,
                              const Folds& folds, const MappedUsers& mapped_users);

}  // namespace bridgerec
