#pragma once

#include <cstddef>
#include <vector>

#include "core/dataset/dataset.h"

namespace bridgerec {

// The size of a domain, and its overlap with the other domains.
struct DomainStats {
  size_t event_count = 0;
  size_t user_count = 0;
  size_t shared_user_count = 0;   // Users who also have an event outside the domain.
  size_t shared_item_count = 0;   // Items that are also in another domain.
  size_t shared_event_count = 0;  // Events on those items.
};

// Returns the statistics of each domain of `dataset`, by domain index, in one pass over its events.
std::vector<DomainStats> ComputeDomainStats(const Dataset& dataset);

// Returns true if new_count is less than 70% of old_count, which suggests a truncated export.
inline bool ExceedsShrinkThreshold(size_t old_count, size_t new_count) {
  return 10 * new_count < 7 * old_count;
}

}  // namespace bridgerec
