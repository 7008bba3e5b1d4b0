#pragma once

#include "core/model/inner_product_scorer.h"

namespace bridgerec {

struct Head;

// Ranks by popularity, and predicts the ratings of a user without history.
class BestSellerScorer final : public InnerProductScorer {
 public:
  // Keeps a reference to `head`, which may be of either kind.
  explicit BestSellerScorer(const Head& head);
};

}  // namespace bridgerec
