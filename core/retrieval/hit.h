#pragma once

#include "core/dataset/item_index.h"

namespace bridgerec {

// One search result.
struct Hit {
  float score = 0;
  DomainItemIndex item_index;

  bool operator==(const Hit&) const = default;
};

// Returns true if `a` precedes `b` in the order of all results: higher score, then lower index.
inline bool RanksBefore(const Hit& a, const Hit& b) {
  return a.score > b.score || (a.score == b.score && a.item_index < b.item_index);
}

}  // namespace bridgerec
