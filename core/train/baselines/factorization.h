#pragma once

#include <span>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/math/matrix.h"
#include "core/train/baselines/hyperparameters.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// Convert between the unit scale and stars, the paper's scale of 1 to 5, on which the baselines
// work whatever the domain's own scale.
inline float ToStars(float unit_rating) { return 1 + 4 * unit_rating; }
inline float FromStars(float stars) { return (stars - 1) / 4; }

// Equation 1: stars = item_offsets[item] + users.row(user) . items.row(item). With biases, the last
// column of `users` is the user's bias, and that of `items` is 1.
struct Factors {
  Matrix users;         // By user index; 0 for a user without ratings in the domains.
  Matrix items;         // By ItemIndex.
  Vector item_offsets;  // By ItemIndex.
};

// The variant of matrix factorization. The default is the usual regularized one.
struct FactorizationOptions {
  bool use_biases = true;
  float l2_penalty = baselines::kFactorL2Penalty;  // On the factors of each user and item.
};

// Factorizes the ratings of `domains`, which belong to `dataset`, by alternating least squares from
// train_options.seed. With train_options.use_gmf each factor also has a learned output weight, by
// which the returned items are multiplied.
Factors FactorizeRatings(const Dataset& dataset, std::span<const Domain* const> domains,
                         FactorizationOptions options, const TrainOptions& train_options,
                         const ThreadPool& thread_pool);

// Solves factors.items and factors.item_offsets again on the ratings of `domain`, with
// factors.users fixed. `factors` must come from the default FactorizationOptions.
void RefitItems(const Dataset& dataset, const Domain& domain, Factors& factors,
                const ThreadPool& thread_pool);

}  // namespace bridgerec
