#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/math/matrix.h"
#include "core/model/supplementing.h"
#include "core/retrieval/neighbor_index.h"

namespace bridgerec {

// The users whose items may supplement short histories. Const methods are thread-safe.
struct NeighborPool {
  std::vector<uint32_t> user_indexes;  // By row of `index`.
  NeighborIndex index;

  // Returns the pool of `user_indexes`, each indexed by the FoldIn of their row of `histories`.
  // `build_index` is NeighborIndex::BuildExact or NeighborIndex::BuildHnsw.
  static NeighborPool Build(std::vector<uint32_t> user_indexes, const Ragged<Event>& histories,
                            const Matrix& item_embeddings,
                            NeighborIndex (*build_index)(const Matrix&));

  // Returns up to `neighbor_count` user indexes for each row of `user_embeddings`, nearest first.
  Ragged<uint32_t> FindNearestUsers(const Eigen::Ref<const Matrix>& user_embeddings,
                                    size_t neighbor_count = kNeighborCount) const;
};

}  // namespace bridgerec
