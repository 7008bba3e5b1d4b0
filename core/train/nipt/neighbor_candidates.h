#pragma once

#include <cstdint>
#include <vector>

#include "core/dataset/dataset.h"
#include "core/math/matrix.h"
#include "core/model/neighbor_pool.h"
#include "core/retrieval/neighbor_index.h"

namespace bridgerec {

// Returns a pool of at most max_pool_size of the `candidates`, which are user indexes of `dataset`
// and may repeat. It keeps those with the longest histories. `item_embeddings` and `build_index`
// are as for NeighborPool::Build. Thread-safe.
NeighborPool BuildNeighborPool(const Dataset& dataset, const Matrix& item_embeddings,
                               std::vector<uint32_t> candidates,
                               NeighborIndex (*build_index)(const Matrix&));

}  // namespace bridgerec
