#include "core/model/forward_pass.h"

#include <cmath>
#include <iterator>

#include "core/features/user_features.h"
#include "core/model/network.h"

namespace bridgerec {
namespace {

// Sets user_embeddings and inputs.
void GatherInputs(const Network& network, Batch batch, ForwardActivations& activations) {
  activations.user_embeddings.resize(std::ssize(batch), network.embedding_width());
  activations.inputs.resize(std::ssize(batch), network.center.size());
  for (Index row = 0; row < std::ssize(batch); ++row) {
    activations.user_embeddings.row(row) = batch[row]->features.head(network.embedding_width());
    activations.inputs.row(row) = network.StandardizeFeatures(batch[row]->features);
  }
}

// Computes equations 5 and 6: T = softmax(U Wq (Z Wk)' / sqrt(d)) Z Wv. Wk is applied to the query
// and Wv to the weighted sum, which gives the same result without a product for each item.
void ApplyAttention(const Network& network, Batch batch, ForwardActivations& activations) {
  activations.queries.noalias() = activations.user_embeddings * network.query;
  Matrix projected_queries = activations.queries * network.key.transpose();
  projected_queries /= std::sqrt(static_cast<float>(network.embedding_width()));
  activations.attention.resize(batch.size());
  activations.attended.resize(projected_queries.rows(), projected_queries.cols());
  for (Index row = 0; row < std::ssize(batch); ++row) {
    const UserFeatures& user = *batch[row];
    Vector& weights = activations.attention[row];
    if (user.item_embeddings.rows() == 0) {
      activations.attended.row(row).setZero();
      continue;
    }
    weights.noalias() = projected_queries.row(row) * user.item_embeddings.transpose();
    weights.tail(weights.size() - user.own_item_count).array() +=
        network.neighbor_item_offset(0, 0);
    weights = (weights.array() - weights.maxCoeff()).exp();
    weights /= weights.sum();
    activations.attended.row(row).noalias() = weights * user.item_embeddings;
  }
  activations.transferable.noalias() = activations.attended * network.value;
}

// Computes equation 7: w = g(T), a two-layer perceptron.
void GenerateMapping(const Network& network, ForwardActivations& activations) {
  const Index activity_width = network.meta_hidden.weights.rows() - network.embedding_width();
  activations.meta_inputs.resize(activations.inputs.rows(), network.meta_hidden.weights.rows());
  activations.meta_inputs << activations.transferable, activations.inputs.rightCols(activity_width);
  activations.meta_hidden = network.meta_hidden(activations.meta_inputs).cwiseMax(0);
  activations.first_layers = network.meta_first(activations.meta_hidden);
  activations.second_layers = network.meta_second(activations.meta_hidden);
}

// Computes equation 8: f(U; w), a two-layer perceptron with each user's own weights, and adds it to
// the shared map.
void ApplyMapping(const Network& network, ForwardActivations& activations) {
  const Index unit_count = network.mapping_unit_count();
  Matrix& outputs = activations.mapped_user_embeddings;
  outputs = network.shared(activations.inputs);
  outputs.noalias() += activations.transferable * network.skip;
  activations.mapping_hidden.resize(activations.inputs.rows(), unit_count);
  for (Index row = 0; row < activations.inputs.rows(); ++row) {
    auto hidden = activations.mapping_hidden.row(row);
    hidden.noalias() = activations.inputs.row(row) *
                       GetGeneratedLayer(activations.first_layers, row, unit_count).transpose();
    hidden = hidden.cwiseMax(0);
    outputs.row(row).noalias() +=
        hidden * GetGeneratedLayer(activations.second_layers, row, unit_count);
  }
}

}  // namespace

ForwardActivations RunForwardPass(const Network& network, Batch batch) {
  ForwardActivations activations;
  GatherInputs(network, batch, activations);
  ApplyAttention(network, batch, activations);
  GenerateMapping(network, activations);
  ApplyMapping(network, activations);
  return activations;
}

}  // namespace bridgerec
