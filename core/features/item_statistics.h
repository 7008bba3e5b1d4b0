#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "core/math/matrix.h"

namespace bridgerec {

// A partition of time into intervals with about equal event counts.
struct TimeBuckets {
  std::vector<int64_t> start_times;  // Ascending; empty if no event has a time.

  // The number of buckets.
  Index size() const { return std::ssize(start_times); }

  // Returns the index of the bucket that contains `time`, or of the first or last bucket for a time
  // outside their range. size() must be positive.
  Index FindBucket(int64_t time) const {
    const Index next_bucket = std::ranges::upper_bound(start_times, time) - start_times.begin();
    return std::max<Index>(next_bucket - 1, 0);
  }
};

// The features of every item. Each matrix has a row, and each vector a value, for each ItemIndex.
struct ItemStatistics {
  Matrix embeddings;
  TimeBuckets time_buckets;
  // The fraction of the item's events in each time bucket. A row sums to 1, or to 0 without times.
  Matrix time_bucket_distribution;
  Vector log_sales;
  Vector expected_ratings;  // From an average user; 0 in a domain without ratings.
};

}  // namespace bridgerec
