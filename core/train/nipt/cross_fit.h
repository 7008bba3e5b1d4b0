#pragma once

#include <array>
#include <span>

#include "core/features/item_statistics.h"
#include "core/math/matrix.h"
#include "core/math/sum_rows.h"
#include "core/metrics/overlap_users.h"
#include "core/model/head.h"
#include "core/train/common/progress.h"
#include "core/train/nipt/embedding.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/stage_costs.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// By fold index: the initial basis of that fold's embedding, or an empty matrix for a random one.
using FoldBases = std::array<Bf16Matrix, kFoldCount>;

// Returns for each fold a basis computed without its users' events in any target of `heads`. A user
// is in the same fold for every target, so that basis is a leak-free start for each. With one head
// there is nothing to share, and the bases are empty. Begins its own stages of `progress`.
FoldBases ComputeFoldBases(const TrainContext& context, std::span<const Head> heads,
                           const Embedder& embedder, const StageCosts& costs, Progress& progress);

// The inputs that the cross-fitting of all targets shares.
struct CrossFitInputs {
  const Embedder& embedder;
  const ItemStatistics& item_statistics;  // Each fold gets a copy with its own embeddings.
  Matrix reference_embeddings;            // Of all events. The folds' are rotated onto them.
  FoldBases fold_bases;
};

// Returns the folds of `overlap`, which must outlive them, each with embeddings computed without
// its users' target events. Begins its own stages of `progress`.
Folds CrossFit(const TrainContext& context, const OverlapUsers& overlap,
               const CrossFitInputs& inputs, const StageCosts& costs, Progress& progress);

}  // namespace bridgerec
