#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <Eigen/Core>

#include "core/base/ragged.h"
#include "core/base/thread_pool.h"
#include "core/metrics/overlap_users.h"

namespace bridgerec {

// A user-based nearest-neighbor model that tests, before any training, whether events in some
// domains predict a target. A shared user's positive target events are predicted from those of the
// other shared users, weighted by the source items that they have in common. The prediction leaves
// the user out, so every user can be tested. Validation users are not used. Thread-safe.
class TransferProbe {
 public:
  // Indexes a sample of `overlap_users`, whose dataset has `item_count` items. `overlap_users` and
  // `thread_pool` must outlive this object.
  TransferProbe(const OverlapUsers& overlap_users, size_t item_count,
                const ThreadPool& thread_pool);

  // Returns, for each tested user with a positive event in `source_item_mask` (by ItemIndex), the
  // log-likelihood of their target events given their own such events, minus that given another
  // user's. Its expectation is 0 if those events do not predict the target.
  Eigen::ArrayXd ComputePermutationGain(const std::vector<bool>& source_item_mask) const;

  // Returns the log-likelihood that the events in `source_item_mask` gain over best sellers, under
  // the best mixture weight, for a sample of users that is the same for every mask.
  Eigen::ArrayXd ComputeLikelihoodGain(const std::vector<bool>& source_item_mask) const;

 private:
  class Neighborhood;

  // Returns each sampled user's count of positive source events in `source_item_mask`.
  Eigen::ArrayXf CountSourceEvents(const std::vector<bool>& source_item_mask) const;

  const OverlapUsers& overlap_users_;
  const ThreadPool& thread_pool_;
  // The overlap index of each sampled user. A "sample index" is an index into this vector.
  std::vector<uint32_t> sampled_users_;
  Ragged<uint32_t> users_by_source_item_;  // Sample indexes, by ItemIndex.
  Ragged<uint32_t> users_by_target_item_;  // Sample indexes, by DomainItemIndex.
  Eigen::ArrayXf event_weights_;  // By sample index: the weight of each positive target event.
};

}  // namespace bridgerec
