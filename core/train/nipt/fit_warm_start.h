#pragma once

#include "core/base/thread_pool.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/model/network.h"
#include "core/model/warm_start.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Returns a WarmStart with only its weights and, if options.use_cooccurrence, those of its
// co-occurrence model. A few random target events of each training user of `fold` become inputs,
// and the loss is on the others. `mean_user` is the mean output of `network`.
WarmStart FitWarmStart(const TrainContext& context, const OverlapUsers& overlap, const Fold& fold,
                       const Network& network, const Vector& mean_user);

// Returns WarmStart::embedding_to_query, by least squares weighted with `item_importance`. It, the
// `embeddings` and the served `item_vectors` are by DomainItemIndex.
Matrix FitEmbeddingToQueryMap(const Matrix& embeddings, const Matrix& item_vectors,
                              const Vector& item_importance, const ThreadPool& thread_pool);

}  // namespace bridgerec
