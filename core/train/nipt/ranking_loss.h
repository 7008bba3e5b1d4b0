#pragma once

#include "core/math/matrix.h"

namespace bridgerec {

// The loss of a batch of mapped users.
struct Loss {
  double value = 0;
  Matrix grad_users;  // The gradient of `value` with respect to each user's row.
};

// Returns the task-oriented loss (equation 10) for ranking: the sampled softmax cross-entropy of
// each user's positive items, summed over the rows of `users`. Each row of `target_embeddings` is
// the mean vector of that user's positive items. The rows of `sampled_items` approximate the
// catalog, and `log_q` is the log of each one's expected count in such a sample. Thread-safe.
Loss ComputeRankingLoss(const Matrix& users, const Matrix& target_embeddings,
                        const Matrix& sampled_items, const Vector& log_q);

}  // namespace bridgerec
