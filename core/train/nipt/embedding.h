#pragma once

#include <cstdint>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/base/thread_pool.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/sum_rows.h"
#include "core/train/common/progress.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// The result of one factorization.
struct Embedding {
  Matrix item_embeddings;  // By ItemIndex.
  Bf16Matrix basis;        // The subspace that the iteration converged to.
};

// Returns true if the event of a user index on an item is to be used.
using EventFilter = absl::FunctionRef<bool(uint32_t, ItemIndex)>;

// Factorizes several domains at once, by a truncated SVD of the matrix of positive events in which
// active users and popular items are damped. An item's embedding has the direction of its users'
// factors, and a norm that grows toward 1 with their count. Immutable, so thread-safe.
class Embedder {
 public:
  // Embeds the items of `item_mask`, which is by ItemIndex; every other embedding is 0. The objects
  // that `context` refers to must outlive this one.
  Embedder(const TrainContext& context, const std::vector<bool>& item_mask);

  // Returns the embedding of the events that `is_included` accepts, and reports to the current
  // stage of `progress`. An `initial_basis` from nearly the same events saves two thirds of the
  // work, but those events then influence the result. If it is empty, the start is random.
  Embedding EmbedEvents(EventFilter is_included, Progress& progress,
                        const Bf16Matrix& initial_basis = {}) const;

  // Returns the item embeddings of EmbedEvents for all events.
  Matrix EmbedAllEvents(Progress& progress) const;

 private:
  TrainContext context_;
  std::vector<ItemIndex> column_items_;  // The item of each column of the user-item matrix.
  std::vector<uint32_t> item_columns_;   // By ItemIndex: its column, or kInvalidIndex.
};

// Rotates `embeddings` to minimize their distance from `reference` (orthogonal Procrustes). Both
// must have the same shape.
void AlignEmbeddings(const Matrix& reference, Matrix& embeddings, const ThreadPool& thread_pool);

}  // namespace bridgerec
