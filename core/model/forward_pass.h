#pragma once

#include <span>
#include <vector>

#include "core/math/matrix.h"

namespace bridgerec {

struct Network;
struct UserFeatures;

// Every intermediate result of a forward pass, with one user in each row. Backpropagation and
// attributions read them.
struct ForwardActivations {
  Matrix user_embeddings;
  Matrix inputs;  // The standardized features.
  Matrix queries;
  std::vector<Vector> attention;  // By user: a weight for each row of their item_embeddings.
  Matrix attended;
  Matrix transferable;
  Matrix meta_inputs;
  Matrix meta_hidden;
  Matrix first_layers;  // With second_layers, the generated weights; see GetGeneratedLayer.
  Matrix second_layers;
  Matrix mapping_hidden;
  Matrix mapped_user_embeddings;  // The output.
};

// The users of one forward pass. It owns none of them.
using Batch = std::span<const UserFeatures* const>;

// Runs `network` on `batch`. Training and serving both use this function. Thread-safe.
ForwardActivations RunForwardPass(const Network& network, Batch batch);

// Returns a view of `row` of the generated `layers` as a matrix with `unit_count` rows. It is
// writable if `layers` is, and valid until `layers` is resized.
template <typename Layers>
auto GetGeneratedLayer(Layers& layers, Index row, Index unit_count) {
  return Matrix::Map(layers.row(row).data(), unit_count, layers.cols() / unit_count);
}

}  // namespace bridgerec
