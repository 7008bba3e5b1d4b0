#pragma once

#include <random>
#include <vector>

#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/train/nipt/item_features.h"

namespace bridgerec {

// The items that approximate the whole target in a sampled softmax. The fields are parallel.
struct ItemSample {
  std::vector<DomainItemIndex> item_indexes;
  Matrix vectors;
  Vector log_q;  // The log of the item's expected count in a sample of this size.
};

// Samples target items from an equal mixture of sales to all users and sales to shared users. Not
// thread-safe.
class ItemSampler {
 public:
  // Keeps a reference to `item_features`, which must outlive this object.
  explicit ItemSampler(const ItemFeatures& item_features);

  // Returns `item_count` items, drawn from `random` with replacement.
  ItemSample SampleItems(Index item_count, RandomEngine& random);

 private:
  const ItemFeatures* item_features_;
  std::discrete_distribution<Index> distribution_;
  Vector log_probabilities_;
};

}  // namespace bridgerec
