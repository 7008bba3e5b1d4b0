#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include "core/math/matrix.h"
#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/factorization.h"
#include "core/train/nipt/ranking_loss.h"

namespace bridgerec {

// The losses and the gradient descent of the baselines that map a user's source factors to the
// target.

// The user indexes of one batch.
using UserBatch = std::span<const uint32_t>;

// Returns the mapping-oriented loss: half the mean squared distance between the rows of
// `mapped_users` and those of `target_embeddings`.
Loss ComputeDistanceLoss(const Matrix& mapped_users, const Matrix& target_embeddings);

// Returns the task-oriented loss (equation 10): half the mean squared error on the target ratings
// of `users`, predicted from the rows of `mapped_users` and the items of `target_factors`.
Loss ComputeRatingLoss(const BaselineTask& task, const Factors& target_factors, UserBatch users,
                       const Matrix& mapped_users);

// Returns the loss of `users`, and appends its gradient by each trained matrix to `gradients`.
using BatchLossFunction =
    absl::FunctionRef<double(UserBatch users, std::vector<Matrix>& gradients)>;

// Minimizes `compute_loss` over `weights` with Adam, on random batches of task.shared_users, which
// must not be empty. `l2_penalty` is divided by their count. Records each loss in task.progress.
// Returns Internal if a loss is not finite.
absl::Status MinimizeLoss(const BaselineTask& task, std::span<Matrix* const> weights,
                          float l2_penalty, BatchLossFunction compute_loss);

// Replaces the row of target_factors.users of each user who has only source ratings with their row
// of `map_users`, which is called concurrently.
void MapColdUsers(const BaselineTask& task, absl::FunctionRef<Matrix(UserBatch)> map_users,
                  Factors& target_factors);

}  // namespace bridgerec
