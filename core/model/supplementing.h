#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"

namespace bridgerec {

// The number of neighbors that are looked up for a short history.
inline constexpr size_t kNeighborCount = 8;
// The number of items that one neighbor may add to a history.
inline constexpr size_t kMaxItemsPerNeighbor = 3;

// Returns at most `max_item_count` items for the attention layer (equations 3 and 4): those of the
// positive events among the last `max_item_count` of `history`, followed, if `history` is shorter
// than that, by neighbor items.
//
// `neighbors` are row indexes of `histories`. Each in turn adds up to `max_items_per_neighbor` of
// its most recent positive items that are in `neighbor_item_mask`, which is by ItemIndex and allows
// all if it is empty. No item is repeated and none of `history` is added, so a user's own stored
// history adds nothing. Thread-safe.
std::vector<ItemIndex> SupplementHistory(History history, std::span<const uint32_t> neighbors,
                                         const Ragged<Event>& histories, size_t max_item_count,
                                         const std::vector<bool>& neighbor_item_mask = {},
                                         size_t max_items_per_neighbor = kMaxItemsPerNeighbor);

}  // namespace bridgerec
