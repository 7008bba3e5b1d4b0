#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"

namespace bridgerec {

// What to do with several events of one user on one item.
enum class DuplicatePolicy : uint8_t {
  kMerge,  // Merge them with MergeDuplicateEvents.
  // Keep all events in input order. The dataset can then be split but not trained on: a split by
  // time needs a first purchase that merging would replace with a later one.
  kKeep,
};

struct ReindexResult {
  Dataset dataset;
  // By old ItemIndex: the new one, or nullopt for an item without events.
  std::vector<std::optional<ItemIndex>> new_item_indexes;
};

// Returns a dataset with the domains and ids of `source` and with `events`, which has a row for
// each user of `source`, as its histories. Users are indexed in order of id and items in descending
// order of sales, and those without events are dropped. The result therefore depends neither on the
// order of the rows nor on any event that `events` lacks.
ReindexResult ReindexDataset(const Dataset& source, Ragged<Event> events,
                             const ThreadPool& thread_pool,
                             DuplicatePolicy duplicate_policy = DuplicatePolicy::kMerge);

}  // namespace bridgerec
