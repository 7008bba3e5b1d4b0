#include "core/train/nipt/item_sampler.h"

#include <cmath>
#include <cstdint>

namespace bridgerec {

ItemSampler::ItemSampler(const ItemFeatures& item_features) : item_features_(&item_features) {
  const Vector& sales = item_features.sales();
  const Vector& overlap_sales = item_features.overlap_sales();
  const Vector probabilities = (sales / sales.sum() + overlap_sales / overlap_sales.sum()) / 2;
  distribution_ = {probabilities.begin(), probabilities.end()};
  log_probabilities_ = probabilities.array().log();
}

ItemSample ItemSampler::SampleItems(Index item_count, RandomEngine& random) {
  const Matrix& vectors = item_features_->vectors();
  ItemSample sample{.vectors = Matrix(item_count, vectors.cols()), .log_q = Vector(item_count)};
  for (Index row = 0; row < item_count; ++row) {
    const Index item_row = distribution_(random);
    sample.item_indexes.emplace_back(static_cast<uint32_t>(item_row));
    sample.vectors.row(row) = vectors.row(item_row);
    sample.log_q[row] = log_probabilities_[item_row];
  }
  sample.log_q.array() += std::log(static_cast<float>(item_count));
  return sample;
}

}  // namespace bridgerec
