#pragma once

#include <cstddef>

#include "core/dataset/item_index.h"

namespace bridgerec {

struct ItemRule;

// The maximum number of attributions for one recommended item.
inline constexpr size_t kMaxAttributionCount = 3;

// One item of a user's history, and what it added to the score of a recommended item.
struct Attribution {
  ItemIndex item_index;
  float contribution = 0;
  const ItemRule* rule = nullptr;  // The rule between the two items, which the head owns, or null.
};

}  // namespace bridgerec
