#pragma once

#include <cstdint>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/dataset/event.h"
#include "core/features/item_statistics.h"
#include "core/model/head.h"
#include "core/model/neighbor_pool.h"

namespace bridgerec {

class ThreadPool;

// A trained model, which is everything that a store version holds. CreateScorer scores with it.
// Const methods are thread-safe.
struct Model {
  Dataset dataset;
  ItemStatistics item_statistics;
  uint32_t attended_item_count = 0;  // m: shorter histories are supplemented to this length.
  NeighborPool neighbor_pool;
  // By user index: FindNeighbors of the stored history. A row is empty if every head filters that
  // history, because the neighbors are then those of the filtered one.
  Ragged<uint32_t> neighbors;
  std::vector<Head> heads;

  // Returns the indexes of the users whose items may supplement `history`, nearest first. Returns
  // none if `history` is empty or has at least attended_item_count events.
  std::vector<uint32_t> FindNeighbors(History history) const;

  // Recomputes `neighbors` from the other members, the heads' input_item_mask included.
  void PrecomputeNeighbors(const ThreadPool& thread_pool);
};

}  // namespace bridgerec
