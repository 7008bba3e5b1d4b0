#pragma once

#include <span>
#include <vector>

#include "core/math/matrix.h"

namespace bridgerec {

// One user under the ranking loss, reduced to what a score offset of three weighted terms changes.
// A "mass" is an item's softmax probability before the offset, up to a factor for each example.
struct OffsetExample {
  using Terms = Eigen::Vector3f;

  struct Item {
    float mass = 0;
    Terms terms;
  };

  float weight = 0;
  float remaining_mass = 1;            // Of all items without an offset.
  std::vector<Item> items;             // Those with an offset.
  Terms target_terms = Terms::Zero();  // The weighted mean over the user's positive items.
};

// Returns the three weights that minimize the ranking loss of `examples` plus an L2 penalty, by
// Newton's method. Returns zeros without examples. Thread-safe.
Vector FitOffsetWeights(std::span<const OffsetExample> examples);

}  // namespace bridgerec
