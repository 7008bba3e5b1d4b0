#include "core/train/nipt/backward.h"

#include <cmath>

#include "core/features/user_features.h"

namespace bridgerec {
namespace {

// Backpropagates through equations 8 and 7 into `gradient`, and returns the gradient with respect
// to the transferable features.
Matrix BackpropagateMapping(const Network& network, const ForwardActivations& activations,
                            const Matrix& grad_users, Network& gradient) {
  gradient.shared = ComputeDenseGradient(activations.inputs, grad_users);
  gradient.skip = activations.transferable.transpose() * grad_users;

  const Index unit_count = network.mapping_unit_count();
  Matrix grad_first(activations.first_layers.rows(), activations.first_layers.cols());
  Matrix grad_second(activations.second_layers.rows(), activations.second_layers.cols());
  for (Index row = 0; row < grad_users.rows(); ++row) {
    const auto second_layer = GetGeneratedLayer(activations.second_layers, row, unit_count);
    for (Index unit = 0; unit < unit_count; ++unit) {
      const float hidden = activations.mapping_hidden(row, unit);
      const float grad_hidden = hidden > 0 ? second_layer.row(unit).dot(grad_users.row(row)) : 0;
      GetGeneratedLayer(grad_first, row, unit_count).row(unit) =
          grad_hidden * activations.inputs.row(row);
      GetGeneratedLayer(grad_second, row, unit_count).row(unit) = hidden * grad_users.row(row);
    }
  }
  gradient.meta_first = ComputeDenseGradient(activations.meta_hidden, grad_first);
  gradient.meta_second = ComputeDenseGradient(activations.meta_hidden, grad_second);

  Matrix grad_meta = grad_first * network.meta_first.weights.transpose();
  grad_meta.noalias() += grad_second * network.meta_second.weights.transpose();
  grad_meta = (activations.meta_hidden.array() > 0).select(grad_meta, 0);
  gradient.meta_hidden = ComputeDenseGradient(activations.meta_inputs, grad_meta);

  Matrix grad_transferable = grad_users * network.skip.transpose();
  grad_transferable.noalias() +=
      grad_meta * network.meta_hidden.weights.topRows(network.embedding_width()).transpose();
  return grad_transferable;
}

// Backpropagates through equations 6 and 5 into `gradient`.
void BackpropagateAttention(const Network& network, Batch batch,
                            const ForwardActivations& activations, const Matrix& grad_transferable,
                            Network& gradient) {
  gradient.value = activations.attended.transpose() * grad_transferable;
  const Matrix grad_attended = grad_transferable * network.value.transpose();
  // With respect to queries * key', whose product with an item embedding is that item's logit.
  Matrix grad_projected_queries(grad_attended.rows(), grad_attended.cols());
  gradient.neighbor_item_offset.setZero(1, 1);
  for (Index row = 0; row < grad_attended.rows(); ++row) {
    const UserFeatures& user = *batch[row];
    const Vector& weights = activations.attention[row];
    if (weights.size() == 0) {
      grad_projected_queries.row(row).setZero();
      continue;
    }
    const Vector grad_weights = grad_attended.row(row) * user.item_embeddings.transpose();
    const Vector grad_logits = weights.array() * (grad_weights.array() - grad_weights.dot(weights));
    gradient.neighbor_item_offset(0, 0) +=
        grad_logits.tail(weights.size() - user.own_item_count).sum();
    grad_projected_queries.row(row).noalias() = grad_logits * user.item_embeddings;
  }
  grad_projected_queries /= std::sqrt(static_cast<float>(network.embedding_width()));
  gradient.key = grad_projected_queries.transpose() * activations.queries;
  const Matrix grad_queries = grad_projected_queries * network.key;
  gradient.query = activations.user_embeddings.transpose() * grad_queries;
}

}  // namespace

Dense ComputeDenseGradient(const Matrix& inputs, const Matrix& grad_outputs) {
  Dense gradient{inputs.transpose() * grad_outputs, Matrix::Zero(1, grad_outputs.cols())};
  for (const auto row : grad_outputs.rowwise()) gradient.bias.row(0) += row;
  return gradient;
}

Network RunBackwardPass(const Network& network, Batch batch, const ForwardActivations& activations,
                        const Matrix& grad_users) {
  Network gradient;
  const Matrix grad_transferable = BackpropagateMapping(network, activations, grad_users, gradient);
  BackpropagateAttention(network, batch, activations, grad_transferable, gradient);
  return gradient;
}

}  // namespace bridgerec
