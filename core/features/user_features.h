#pragma once

#include <cstddef>
#include <span>

#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"

namespace bridgerec {

struct ItemStatistics;

// The number of a user's most recent events that features use, in training and in serving.
inline constexpr size_t kMaxFeatureEvents = 1000;
// The number of activity features: the log of the event count, and the mean log sales of the items.
inline constexpr Index kActivityFeatureCount = 2;

// The network's input for one user, which depends on their history alone.
struct UserFeatures {
  Vector features;  // [user embedding, time bucket distribution, activity]
  // Z of equation 4: a row for each of the user's own items, then one for each neighbor item.
  Matrix item_embeddings;
  Index own_item_count = 0;
};

// Returns the user embedding U of equations 2 and 5: the weighted sum of the rows of `embeddings`
// for the last kMaxFeatureEvents events of `history`, with norm 1 unless it is zero. Thread-safe.
Vector FoldIn(const Matrix& embeddings, History history);

// Returns the features of `history`, which must not be empty. `attended_items` is the result of
// SupplementHistory for it. Thread-safe.
UserFeatures ComputeUserFeatures(const ItemStatistics& item_statistics, History history,
                                 std::span<const ItemIndex> attended_items);

}  // namespace bridgerec
