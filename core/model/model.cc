#include "core/model/model.h"

#include <algorithm>
#include <cstddef>

#include "core/base/thread_pool.h"
#include "core/features/user_features.h"

namespace bridgerec {

std::vector<uint32_t> Model::FindNeighbors(History history) const {
  if (history.empty() || history.size() >= attended_item_count) return {};
  return neighbor_pool.FindNearestUsers(FoldIn(item_statistics.embeddings, history)).values;
}

void Model::PrecomputeNeighbors(const ThreadPool& thread_pool) {
  constexpr size_t kGrainSize = 256;
  const size_t user_count = dataset.histories.size();
  std::vector<Ragged<uint32_t>> chunks((user_count + kGrainSize - 1) / kGrainSize);
  thread_pool.ParallelForRanges(user_count, kGrainSize, [&](size_t first, size_t size) {
    for (size_t user_index = first; user_index < first + size; ++user_index) {
      const History history = dataset.histories[user_index];
      const bool is_used_unfiltered = std::ranges::any_of(
          heads, [&](const Head& head) { return AreAllEventsInMask(head, history); });
      chunks[first / kGrainSize].AddRow(FindNeighbors(is_used_unfiltered ? history : History()));
    }
  });
  neighbors = {};
  for (size_t user_index = 0; user_index < user_count; ++user_index)
    neighbors.AddRow(chunks[user_index / kGrainSize][user_index % kGrainSize]);
}

}  // namespace bridgerec
