#pragma once

#include "core/base/thread_pool.h"
#include "core/metrics/overlap_users.h"
#include "core/model/network.h"
#include "core/model/rating_head.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/mapped_users.h"
#include "core/train/nipt/rating_biases.h"

namespace bridgerec {

// Returns a rating head without item_rating_features. It minimizes the task-oriented squared loss
// (equation 10) on the target ratings of the training examples of `folds`, by ridge regression
// toward each item's expected rating under `biases`. `mapped_users` is MapUsers(network, folds).
RatingHead FitRatingHead(const OverlapUsers& overlap, const Folds& folds, const Network& network,
                         const MappedUsers& mapped_users, const RatingBiases& biases,
                         const ThreadPool& thread_pool);

}  // namespace bridgerec
