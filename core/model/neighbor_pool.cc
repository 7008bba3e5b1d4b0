#include "core/model/neighbor_pool.h"

#include <utility>

#include "core/features/user_features.h"

namespace bridgerec {

NeighborPool NeighborPool::Build(std::vector<uint32_t> user_indexes, const Ragged<Event>& histories,
                                 const Matrix& item_embeddings,
                                 NeighborIndex (*build_index)(const Matrix&)) {
  Matrix user_embeddings(user_indexes.size(), item_embeddings.cols());
  for (Index row = 0; row < user_embeddings.rows(); ++row)
    user_embeddings.row(row) = FoldIn(item_embeddings, histories[user_indexes[row]]);
  return {std::move(user_indexes), build_index(user_embeddings)};
}

Ragged<uint32_t> NeighborPool::FindNearestUsers(const Eigen::Ref<const Matrix>& user_embeddings,
                                                size_t neighbor_count) const {
  Ragged<uint32_t> neighbors = index.Search(user_embeddings, neighbor_count);
  for (uint32_t& row : neighbors.values) row = user_indexes[row];
  return neighbors;
}

}  // namespace bridgerec
