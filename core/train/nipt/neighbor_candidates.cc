#include "core/train/nipt/neighbor_candidates.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {

NeighborPool BuildNeighborPool(const Dataset& dataset, const Matrix& item_embeddings,
                               std::vector<uint32_t> candidates,
                               NeighborIndex (*build_index)(const Matrix&)) {
  std::ranges::sort(candidates, {}, [&](uint32_t user_index) {
    return std::pair(-std::ssize(dataset.histories[user_index]), user_index);
  });
  candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
  candidates.resize(std::min(candidates.size(), kNiptHyperparameters.neighbors.max_pool_size));
  return NeighborPool::Build(std::move(candidates), dataset.histories, item_embeddings,
                             build_index);
}

}  // namespace bridgerec
