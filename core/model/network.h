#pragma once

#include "core/math/matrix.h"

namespace bridgerec {

// A fully connected layer.
struct Dense {
  Matrix weights;
  Matrix bias;  // One row.

  // Returns inputs * weights + bias, with one example in each row.
  Matrix operator()(const Matrix& inputs) const;
};

// The weights of the bridge from UserFeatures to a vector in the target's item space (equations 5
// to 8), with a shared linear map beside the generated one. d is the width of an embedding, x that
// of the features and w that of the output. Const methods are thread-safe.
struct Network {
  Vector center;  // With `scale`, standardizes the features. Neither is learned.
  Vector scale;

  Matrix query;                 // d x d
  Matrix key;                   // d x d
  Matrix value;                 // d x d
  Matrix neighbor_item_offset;  // 1 x 1, added to the attention logit of a neighbor item.

  Dense meta_hidden;  // Its input is [transferable features, activity].
  Dense meta_first;   // Generates the mapping's first layer, mapping_unit_count() x x.
  Dense meta_second;  // Generates its second layer, mapping_unit_count() x w.

  Dense shared;  // x to w.
  Matrix skip;   // d x w, from the transferable features.

  // Returns the network's inputs for `features`, a UserFeatures::features.
  Vector StandardizeFeatures(const Vector& features) const {
    return (features - center).cwiseProduct(scale);
  }

  Index embedding_width() const { return query.rows(); }
  Index mapping_unit_count() const { return meta_first.bias.cols() / center.size(); }
  Index output_width() const { return shared.bias.cols(); }
};

// Calls visit(name, matrix...) for each learned matrix, with that matrix of each of `networks`. The
// names are those of the stored arrays.
template <typename Visitor, typename... Networks>
void ForEachWeight(const Visitor& visit, Networks&... networks) {
  visit("query", networks.query...);
  visit("key", networks.key...);
  visit("value", networks.value...);
  visit("borrowed_offset", networks.neighbor_item_offset...);
  visit("meta_hidden.weights", networks.meta_hidden.weights...);
  visit("meta_hidden.bias", networks.meta_hidden.bias...);
  visit("meta_first.weights", networks.meta_first.weights...);
  visit("meta_first.bias", networks.meta_first.bias...);
  visit("meta_second.weights", networks.meta_second.weights...);
  visit("meta_second.bias", networks.meta_second.bias...);
  visit("shared.weights", networks.shared.weights...);
  visit("shared.bias", networks.shared.bias...);
  visit("skip", networks.skip...);
}

}  // namespace bridgerec
