#pragma once

#include <cstdint>

#include "core/model/inner_product_scorer.h"

namespace bridgerec {

struct Head;

// Scores with the factors that a baseline stored for one user.
class UserFactorScorer final : public InnerProductScorer {
 public:
  // Keeps a reference to `head`, which must be a baseline whose user_factors has a row
  // `user_index`.
  UserFactorScorer(const Head& head, uint32_t user_index);
};

}  // namespace bridgerec
