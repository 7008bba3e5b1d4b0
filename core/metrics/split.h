#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"

namespace bridgerec {

// Selects the shared users who become cold-start test users, and what else training does not see.
struct SplitOptions {
  int holdout_percent = 20;  // The paper's protocol: this percentage of shared users, at random.
  // If set, splits by time instead: training has the events before it, and the test users are the
  // shared users whose first target event is at or after it.
  std::optional<int64_t> cutoff_time;

  int warm_event_count = 0;  // Test users reveal this many positive target events, the earliest.

  // Perturbations, for stress tests. A limit of 0 means no limit.
  int max_history_length = 0;       // Test users keep only this many recent source events.
  int max_shared_user_count = 0;    // Shared training users beyond these lose their source events.
  bool exclude_test_users = false;  // Training has no event of a test user.
  bool shuffle_sources = false;     // Source histories are permuted among the users.
};

// A user whose target events are held out. Item indexes are those of Split::training_dataset.
struct TestUser {
  uint32_t user_index = 0;                // In the full dataset.
  std::vector<Event> history;             // Source events, on the items that training has.
  std::vector<Event> warm_events;         // Revealed target events, on the items that training has.
  std::vector<DomainEvent> ground_truth;  // Held-out events, through Split::training_item_indexes.
};

// A dataset divided into training data and test users.
struct Split {
  // Reindexed from the remaining events, so that not even its item order leaks a held-out event.
  Dataset training_dataset;
  std::vector<TestUser> test_users;  // In order of user_index.
  // By DomainItemIndex of the full dataset's target: the item's index in training_dataset's target.
  // Each item that training lacks has a distinct index past the end of that domain.
  std::vector<DomainItemIndex> training_item_indexes;
};

// Returns the time before which 80% of the timed events of `target` lie. Returns InvalidArgument if
// it has no timed event.
absl::StatusOr<int64_t> ComputeDefaultCutoffTime(const Dataset& dataset, const Domain& target);

// Splits `dataset` for its domain `target` as `options` and `seed` determine. For a split by time,
// `dataset` must have been loaded with DuplicatePolicy::kKeep. Returns FailedPrecondition if the
// split has no test user, or no shared user to train on.
absl::StatusOr<Split> MakeSplit(const Dataset& dataset, const Domain& target,
                                const SplitOptions& options, uint64_t seed,
                                const ThreadPool& thread_pool);

// Returns the split of `dataset` that holds out the `target` events of the users for whom
// `holdout_mask`, by user index, is true.
Split HoldOutUsers(const Dataset& dataset, const Domain& target,
                   const std::vector<bool>& holdout_mask, const ThreadPool& thread_pool);

}  // namespace bridgerec
