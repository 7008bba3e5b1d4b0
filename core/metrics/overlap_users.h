#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"

namespace bridgerec {

inline constexpr int kFoldCount = 4;
// The fold that contains the validation users.
inline constexpr int kValidationFold = 0;
// The hash of a user's id selects a bucket, and the bucket selects the fold.
inline constexpr uint64_t kUserBucketCount = 40;
// The first buckets, which are all in kValidationFold, contain the validation users.
inline constexpr uint64_t kValidationBucketCount = 4;
inline constexpr size_t kMaxValidationUserCount = 4000;

// One shared user of a target.
struct OverlapUser {
  uint32_t user_index = 0;  // In the dataset.
  int fold_index = 0;
  bool is_validation = false;
  uint64_t id_hash = 0;  // The StableHash of the user's id.
};

// A target's shared users: those with a positive event in it and any event in a source. A user's
// fold depends only on their id, so the metrics of successive trainings are comparable. An "overlap
// index" is an index into `users`. Const methods are thread-safe.
struct OverlapUsers {
  const Domain* target = nullptr;        // Owned by the dataset.
  std::vector<bool> input_item_mask;     // By ItemIndex: true in the target and in its sources.
  std::vector<OverlapUser> users;        // In order of id_hash, so any prefix is a random sample.
  Ragged<Event> source_histories;        // By overlap index: the user's events in the sources.
  Ragged<DomainEvent> target_histories;  // By overlap index: the user's events in the target.
  std::vector<bool> holdout_mask;        // By user index: true for the validation users.

  // The index of every user with an event in the target, shared or not, ascending.
  std::vector<uint32_t> target_users;
  Ragged<DomainEvent> target_events;  // Parallel to target_users: their events in the target.

  // Returns a mask by user index that is true for the shared users in the fold `fold_index`.
  std::vector<bool> BuildFoldMask(int fold_index) const;
};

// Returns the fold of the user `user_id`, from 0 to kFoldCount - 1.
int ComputeFoldIndex(std::string_view user_id);

// Returns FailedPrecondition unless some user of `dataset` has a positive event in `target` and an
// event on an item outside it for which `input_item_mask`, by ItemIndex, is true.
absl::Status CheckHasOverlapUsers(const Dataset& dataset, const Domain& target,
                                  const std::vector<bool>& input_item_mask);

// Returns the domain of `dataset` called `name`. Returns InvalidArgument if there is none, and
// FailedPrecondition if it shares no user with any other domain.
absl::StatusOr<const Domain*> FindTarget(const Dataset& dataset, std::string_view name);

// Returns the shared users of `target`, which must outlive the result, with the items of
// `input_item_mask` outside it as the sources. About a tenth of them, but at most 4000 and at most
// half, are validation users. An item in both the target and a source counts as the target's, so it
// is held out with the user's target events.
OverlapUsers FindOverlapUsers(const Dataset& dataset, const Domain& target,
                              std::vector<bool> input_item_mask);

}  // namespace bridgerec
