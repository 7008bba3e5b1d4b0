#pragma once

#include <optional>

#include "bridgerec/v1/store.pb.h"
#include "core/math/matrix.h"
#include "core/model/network.h"
#include "core/model/rating_head.h"
#include "core/model/warm_start.h"
#include "core/train/nipt/mapped_users.h"

namespace bridgerec {

// The weights that are learned for one target. None belongs to an item, so they apply to the item
// features of any fold and to those of the served embeddings.
struct FittedHead {
  Network network;  // Not yet compressed.
  MappedUsers mapped_users;
  Vector cooccurrence_weights;               // Empty unless options.use_cooccurrence.
  WarmStart warm_start;                      // Has only its two weight vectors.
  RatingHead rating_head;                    // Without item_rating_features.
  std::optional<v1::Validation> validation;  // nullopt unless options.run_validation.
};

}  // namespace bridgerec
