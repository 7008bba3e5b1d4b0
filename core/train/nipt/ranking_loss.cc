#include "core/train/nipt/ranking_loss.h"

#include <cmath>

#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {

Loss ComputeRankingLoss(const Matrix& users, const Matrix& target_embeddings,
                        const Matrix& sampled_items, const Vector& log_q) {
  Loss loss;
  Matrix probabilities = users * sampled_items.transpose();  // Logits, until a row is normalized.
  for (Index row_index = 0; row_index < users.rows(); ++row_index) {
    auto row = probabilities.row(row_index);
    row -= log_q;
    const float max_logit = row.maxCoeff();
    row = (row.array() - max_logit).max(kNiptHyperparameters.bridge.min_logit).exp();
    const float sum = row.sum();
    row /= sum;
    loss.value +=
        max_logit + std::log(sum) - users.row(row_index).dot(target_embeddings.row(row_index));
  }
  loss.grad_users = probabilities * sampled_items;
  loss.grad_users -= target_embeddings;
  return loss;
}

}  // namespace bridgerec
